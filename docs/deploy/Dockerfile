# From the checkout's root: docker build -f docs/deploy/Dockerfile -t turnpost .
FROM python:3.11-slim AS build
WORKDIR /source
COPY requirements/base.txt .
RUN python -m venv /opt/turnpost && /opt/turnpost/bin/pip install --no-cache-dir -r base.txt
COPY pyproject.toml README.md ./
COPY turnpost turnpost
COPY accounts accounts
COPY games games
COPY templates templates
RUN /opt/turnpost/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
COPY --from=build /opt/turnpost /opt/turnpost
RUN useradd --system --create-home --home-dir /data turnpost && chmod 700 /data
USER turnpost
WORKDIR /data
ENV PATH=/opt/turnpost/bin:$PATH TURNPOST_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
CMD ["turnpost", "serve", "--host", "0.0.0.0"]
