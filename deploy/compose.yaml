# Three servers that share rooms through Redis. Open any of http://127.0.0.1:7001, 7002 and 7003.
#
#   docker compose -f deploy/compose.yaml up --build -d
#   docker compose -f deploy/compose.yaml restart one    # its rooms move to the other two
#
# For other machines to play, set PUBLIC_HOST to this one's address and BIND to 0.0.0.0.
name: sametick

x-server: &server
  build: { context: .., dockerfile: deploy/Dockerfile }
  depends_on:
    redis: { condition: service_healthy }
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  stop_grace_period: 70s # It must outlast the drain.

x-settings: &settings
  SAMETICK_REDIS: redis://redis:6379
  SAMETICK_ADMIN_ADDR: ":9090"
  SAMETICK_DRAIN_TIMEOUT: 1m

services:
  # The servers write everything again if Redis loses it, so it needs no disk. It has no password, so it has no port.
  redis:
    image: redis:7-alpine
    command: [redis-server, --save, "", --appendonly, "no"]
    restart: unless-stopped
    healthcheck: { test: [CMD, redis-cli, ping], interval: 2s }

  one:
    <<: *server
    environment:
      <<: *settings
      SAMETICK_PUBLIC_URL: http://${PUBLIC_HOST:-127.0.0.1}:7001
    ports: ["${BIND:-127.0.0.1}:7001:7000/tcp", "${BIND:-127.0.0.1}:7001:7000/udp", "127.0.0.1:9091:9090/tcp"]

  two:
    <<: *server
    environment:
      <<: *settings
      SAMETICK_PUBLIC_URL: http://${PUBLIC_HOST:-127.0.0.1}:7002
    ports: ["${BIND:-127.0.0.1}:7002:7000/tcp", "${BIND:-127.0.0.1}:7002:7000/udp", "127.0.0.1:9092:9090/tcp"]

  three:
    <<: *server
    environment:
      <<: *settings
      SAMETICK_PUBLIC_URL: http://${PUBLIC_HOST:-127.0.0.1}:7003
    ports: ["${BIND:-127.0.0.1}:7003:7000/tcp", "${BIND:-127.0.0.1}:7003:7000/udp", "127.0.0.1:9093:9090/tcp"]
