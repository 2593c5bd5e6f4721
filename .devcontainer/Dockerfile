FROM condaforge/miniforge3:25.3.1-0

COPY apt.txt environment.yml /tmp/perfbook/
RUN apt-get update \
    && xargs apt-get install --yes --no-install-recommends </tmp/perfbook/apt.txt \
    && conda env create --prefix /opt/perfbook --file /tmp/perfbook/environment.yml \
    && conda clean --all --yes \
    && rm -rf /var/lib/apt/lists/* /tmp/perfbook

ENV DOTNET_ROOT=/opt/perfbook/lib/dotnet
RUN ln -s "$DOTNET_ROOT/dotnet" /usr/local/bin/dotnet
