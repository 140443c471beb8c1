FROM python:3.11-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/barsmith \
    && /opt/barsmith/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim-bookworm
COPY --from=build /opt/barsmith /opt/barsmith
RUN useradd --uid 10001 --home-dir /data --no-create-home barsmith \
    && install --directory --owner barsmith --group barsmith --mode 700 /data
ENV PATH=/opt/barsmith/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    BARSMITH_DATA_DIR=/data \
    BARSMITH_MODELS=/data/models
USER barsmith
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["barsmith", "health"]
ENTRYPOINT ["barsmith"]
CMD ["run"]
