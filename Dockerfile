FROM python:3.12-slim
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY functions functions
COPY tools tools
COPY pipelines pipelines
RUN pip install --no-cache-dir --constraint constraints.txt .
ENTRYPOINT ["oogway"]
