# From the top of the source tree: docker build --file packaging/Dockerfile --tag jostle .
# BASE is any image of Debian 12 or later.
ARG BASE=docker.io/library/debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY scripts/setup scripts/
RUN scripts/setup build
COPY . .
RUN cmake --preset once \
 && cmake --build build/once \
 && cmake --install build/once --component tools --strip --prefix /staged \
 && packaging/notices > /staged/share/doc/jostle/THIRD-PARTY

FROM ${BASE}
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
      python-is-python3 libcurl4 ca-certificates \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group --home-dir /work --create-home --skel /dev/null jostle
COPY --from=build /staged/bin /usr/local/bin
COPY --from=build /staged/share/doc /usr/local/share/doc
COPY packaging/json_repr_probe /usr/local/lib/json_repr_probe
COPY packaging/jostle /usr/local/lib/jostle
RUN ln -s /usr/local/bin/json-repr-probe /usr/local/lib/json_repr_probe/ \
 && ln -s /usr/local/bin/jostle /usr/local/lib/jostle/ \
 && ln -s /usr/local/lib/json_repr_probe /usr/local/lib/jostle \
      "$(python -c 'import site; print(site.getsitepackages()[0])')/"

USER 10001:10001
WORKDIR /work
ENTRYPOINT ["json-repr-probe"]
CMD ["--help"]
