# The example service, with a one-shot migration:
#   faff-evaluate --spec examples/kilns/spec.md --compose compose/compose.yaml --health /health
x-kilns: &kilns
  build:
    context: ../examples/kilns
    args:
      BASE: ${BASE:-python:3.12-slim}
  environment:
    KILNS_DB: /data/kilns.db
    KILNS_DEFECT: ${KILNS_DEFECT:-}
  volumes:
    - data:/data

services:
  migrate:
    <<: *kilns
    command: ["python3", "migrate.py"]
    restart: "no"

  app:
    <<: *kilns
    depends_on:
      migrate:
        condition: service_completed_successfully
    ports:
      - "127.0.0.1:8000:8000"
    healthcheck:
      test: ["CMD", "python3", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/health')"]
      interval: 1s
      retries: 30

volumes:
  data:
