# One image for the API, the generator and the command line. See docs/deployment.md.
FROM python:3.11-slim-bookworm AS base

FROM base AS build
# The containers cannot write bytecode, and compiling PyTorch at each start takes many seconds.
ENV UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /source
COPY constraints.txt pyproject.toml ./
RUN python -m venv /opt/installer \
    && /opt/installer/bin/pip install --no-cache-dir --constraint constraints.txt uv \
    && python -m venv --without-pip /opt/plaingraph \
    && /opt/installer/bin/uv pip install --python /opt/plaingraph/bin/python \
        --constraint constraints.txt --requirements pyproject.toml
COPY . .
RUN /opt/installer/bin/uv pip install --python /opt/plaingraph/bin/python --no-deps .

FROM base
RUN useradd --uid 10001 --user-group --create-home plaingraph
COPY --from=build /opt/plaingraph /opt/plaingraph
# Models, and the caches of the libraries that fetch them, all go under this home.
ENV HOME=/home/plaingraph PATH=/opt/plaingraph/bin:$PATH
USER 10001:10001
WORKDIR /tmp
ENTRYPOINT ["plaingraph"]
CMD ["--help"]
