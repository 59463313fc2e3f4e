# From the root of a checkout: docker build -f deploy/Dockerfile -t sametick .
# For a program of your own, add --build-arg MAIN=./path/to/it.

FROM node:22-bookworm-slim AS build
COPY --from=golang:1.26-bookworm /usr/local/go /usr/local/go
COPY --from=golang:1.26-bookworm /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
ENV PATH=/usr/local/go/bin:$PATH CGO_ENABLED=0
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG MAIN=./cmd/sametick
# A page is served only by the very executable that wrote it.
RUN go build -trimpath -o /out/sametick "$MAIN" && /out/sametick build --page /out/sametick.page && chmod -R a+rX /out

# This has the certificate authorities that --auth-jwks and rediss:// need, and no shell.
FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/ /app/
USER 65532:65532
# Agones' sidecar has port 8080 of a pod.
ENV SAMETICK_ADDR=:7000 SAMETICK_PAGE=/app/sametick.page SAMETICK_LOG_FORMAT=json
EXPOSE 7000/tcp 7000/udp
ENTRYPOINT ["/app/sametick"]
