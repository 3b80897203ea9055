# triggerd, PostgreSQL and Prometheus on one machine. Run ./init first; see docs/deployment.md.
name: triggerd

x-triggerd: &triggerd
  image: triggerd:local
  pull_policy: never
  read_only: true
  # SQLite loads its native library from there.
  tmpfs: ["/tmp:exec,mode=1777"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  triggerd:
    <<: *triggerd
    build:
      context: ../..
      dockerfile: deploy/Dockerfile
    env_file: [triggerd.env]
    environment:
      TRIGGERD_TOKEN: ${TRIGGERD_TOKEN:?run ./init}
      TRIGGERD_SECRET_KEY: ${TRIGGERD_SECRET_KEY:?run ./init}
      # These two turn TLS off. That traffic stays on this machine: only loopback ports are published.
      TRIGGERD_DATABASE: postgresql://triggerd:${POSTGRES_PASSWORD:?run ./init}@postgres:5432/triggerd?sslmode=disable
      TRIGGERD_ALLOW_PLAIN_HTTP: "true"
    ports: ["127.0.0.1:8790:8790"]
    networks: [default, store]
    mem_limit: 2g
    healthcheck:
      test:
        - CMD
        - bash
        - -c
        - exec 3<>/dev/tcp/127.0.0.1/8790 && printf 'GET /health/ready HTTP/1.0\r\n\r\n' >&3 && head -n 1 <&3 | grep -q ' 200 '
      interval: 5s
      timeout: 3s
      start_period: 2m
    depends_on:
      postgres: {condition: service_healthy}
    stop_grace_period: 30s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: triggerd
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run ./init}
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [store]
    healthcheck:
      # Over TCP, because the server that initialises a new database listens on its socket only.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=triggerd]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

  # Gives Prometheus a token of its own, so that it never holds the admin's.
  metrics-token:
    <<: *triggerd
    entrypoint: [sh, /metrics-token, /var/lib/triggerd/metrics-token]
    environment:
      TRIGGERD_URL: http://triggerd:8790
      TRIGGERD_TOKEN: ${TRIGGERD_TOKEN:?run ./init}
    volumes:
      - ./metrics-token:/metrics-token:ro
      - metrics-token:/var/lib/triggerd
    depends_on:
      triggerd: {condition: service_healthy}

  prometheus:
    image: prom/prometheus:v3.5.0
    group_add: ["10001"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    volumes:
      - ../prometheus:/etc/prometheus:ro
      - metrics-token:/run/triggerd:ro
      - prometheus:/prometheus
    ports: ["127.0.0.1:9090:9090"]
    depends_on:
      metrics-token: {condition: service_completed_successfully}
    restart: unless-stopped

networks:
  store: {internal: true}

volumes:
  postgres:
  prometheus:
  metrics-token:
