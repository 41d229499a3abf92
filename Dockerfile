# Targets: `judge` (the default) and `provisioner`, which adds the Docker and Compose clients.
ARG BASE=python:3.12-slim
# Only BuildKit sets BUILDARCH. The older builder runs every stage, needed or not, so there the judge
# would wait on this image: name it yourself for the provisioner.
ARG DOCKER_CLI=${BUILDARCH:+docker:28-cli}

FROM ${BASE} AS build
# Any of model, browser and sql, separated by commas.
ARG EXTRAS=sql
RUN python -m venv /opt/faff-evaluate
COPY . /source
RUN /opt/faff-evaluate/bin/pip install --no-cache-dir "/source[${EXTRAS}]"

FROM ${BASE} AS judge
# Open to all, so that `--user` can be whoever owns the folder that is mounted there.
RUN mkdir --mode=1777 /out
COPY --from=build /opt/faff-evaluate /opt/faff-evaluate
ENV PATH=/opt/faff-evaluate/bin:/usr/local/bin:/usr/bin:/bin HOME=/tmp
WORKDIR /out
USER 65534:65534
ENTRYPOINT ["faff-evaluate"]

FROM ${DOCKER_CLI:-${BASE}} AS clients

FROM judge AS provisioner
COPY --from=clients /usr/local /usr/local

# The last stage is the default, and the default must be the one with no Docker client.
FROM judge
