ARG BASE=python:3.12-slim
FROM ${BASE}
COPY app.py migrate.py page.html /app/
RUN mkdir /data && chown 65534 /data
WORKDIR /app
USER 65534
ENV HOST=0.0.0.0 PORT=8000 PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["python3", "app.py"]
