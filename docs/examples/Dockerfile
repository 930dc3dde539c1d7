# Build it from the repository's root: docker build -f docs/examples/Dockerfile .

FROM python:3.11-slim AS build
RUN python -m venv /opt/sabacc
WORKDIR /source
COPY requirements.txt ./
RUN /opt/sabacc/bin/pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md openapi.yaml ./
COPY api api
COPY domain domain
COPY migrations migrations
RUN /opt/sabacc/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group sabacc && install -d -o sabacc -m 700 /var/lib/sabacc
COPY --from=build /opt/sabacc /opt/sabacc
ENV PATH=/opt/sabacc/bin:$PATH SABACC_DATA_DIR=/var/lib/sabacc
USER 10001
WORKDIR /var/lib/sabacc
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["sabacc"]
CMD ["serve", "--host", "0.0.0.0"]
