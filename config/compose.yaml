# Two replicas behind HAProxy, on port 8080:  docker compose -f config/compose.yaml up --build
name: kudo

x-replica: &replica
  build: ..
  restart: unless-stopped
  # The drain delay of 5 s, the shutdown timeout of 20 s, and some to spare.
  stop_grace_period: 30s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: 384m
  environment:
    KUDO_LOG_FORMAT: json

services:
  # Named one by one, so that each can be restarted while the other serves.
  kudo-1: *replica
  kudo-2: *replica

  haproxy:
    image: haproxy:lts-alpine
    restart: unless-stopped
    ports: ["8080:8080"]
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    depends_on:
      kudo-1: { condition: service_healthy }
      kudo-2: { condition: service_healthy }
