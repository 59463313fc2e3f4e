# From the root of a checkout: docker build -f deploy/Dockerfile -t sametick .
# For a program of your own, run go mod vendor, build from its folder, and add --build-arg MAIN=.

FROM node:22-bookworm-slim AS build
COPY --from=golang:1.26-bookworm /usr/local/go /usr/local/go
COPY --from=golang:1.26-bookworm /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
ENV PATH=/usr/local/go/bin:$PATH CGO_ENABLED=0
WORKDIR /src
COPY . .
ARG MAIN=./cmd/sametick
RUN go run "$MAIN" build --output /out/sametick && chmod -R a+rX /out

# This has the certificate authorities that --auth-jwks and rediss:// need, and no shell.
FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/ /app/
USER 65532:65532
# Agones' sidecar has port 8080 of a pod.
ENV SAMETICK_ADDR=:7000 SAMETICK_LOG_FORMAT=json
EXPOSE 7000/tcp 7000/udp
ENTRYPOINT ["/app/sametick"]
