# The app and the judge on a network with no way out. The judge gets the spec, and no socket or source.
#   docker compose -f compose/isolated.yaml up --build --exit-code-from judge
#   docker compose -f compose/isolated.yaml down --volumes
services:
  app:
    build:
      context: ../examples/kilns
      args:
        BASE: ${BASE:-python:3.12-slim}
    # --exit-code-from stops the stack when any service exits, so the migration is no service here.
    command: ["sh", "-c", "python3 migrate.py && exec python3 app.py"]
    environment:
      KILNS_DB: /data/kilns.db
      KILNS_DEFECT: ${KILNS_DEFECT:-}

  judge:
    build:
      context: ..
      target: judge
      args:
        BASE: ${BASE:-python:3.12-slim}
    command: ["--spec", "/spec.md", "--url", "http://app:8000", "--health", "/health", "--out", "/out"]
    depends_on:
      - app
    # To keep the reports, set OUT to a folder's absolute path and JUDGE_USER to its owner's uid:gid.
    user: ${JUDGE_USER:-65534:65534}
    volumes:
      - ${SPEC:-../examples/kilns/spec.md}:/spec.md:ro
      - ${OUT:-out}:/out
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges

networks:
  default:
    internal: true

volumes:
  out:
