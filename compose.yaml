# Two servers on one Postgres. A token, its keys and its clock are the same on both ports.
x-server: &server
  build: .
  environment:
    PLAYMONEY_DATABASE: postgres://postgres:playmoney@postgres/postgres
  depends_on:
    postgres:
      condition: service_healthy

services:
  first:
    <<: *server
    ports: ["127.0.0.1:7529:7529"]
  second:
    <<: *server
    ports: ["127.0.0.1:7530:7529"]
  postgres:
    image: postgres:15
    environment:
      POSTGRES_PASSWORD: playmoney
    volumes: ["data:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which the image opens only after its first-run set-up.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "postgres"]
      interval: 2s
      retries: 30

volumes:
  data:
