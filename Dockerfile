# docker build -t clrun .
# docker run --rm clrun                 PoCL, on the CPU
# docker run --rm --gpus all clrun      and the NVIDIA GPUs
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY scripts scripts
RUN scripts/install-packages build
COPY . .
RUN cmake --preset release && cmake --build --preset release && cmake --install build/release --strip --prefix /out
# The packages that hold the libraries which the program links, so that no list of them is kept by hand.
RUN ldd /out/bin/clrun | awk '$2 == "=>" {print "*/" $1}' | xargs dpkg-query --search | cut -d: -f1 | sort -u >/packages

FROM ${BASE}
COPY --from=build /packages /tmp/packages
# NVIDIA's container toolkit brings the library but no .icd file. Without a GPU, the absent library is no error.
RUN apt-get update \
    && xargs apt-get install -y --no-install-recommends pocl-opencl-icd </tmp/packages \
    && rm -rf /var/lib/apt/lists/* /tmp/packages \
    && echo libnvidia-opencl.so.1 >/etc/OpenCL/vendors/nvidia.icd \
    && useradd --create-home clrun
COPY --from=build /out /usr/local
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility
USER clrun
WORKDIR /home/clrun
ENTRYPOINT ["clrun"]
CMD ["--all-devices"]
