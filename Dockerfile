FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --profile dist --locked

FROM debian:bookworm-slim
# The certificates are for webhooks over https.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home playmoney \
    && install -d -o playmoney /data
COPY --from=build /source/target/dist/playmoney /usr/local/bin/
USER 10001
WORKDIR /data
VOLUME /data
ENV PLAYMONEY_LISTEN=0.0.0.0:7529 PLAYMONEY_DATABASE=sqlite:///data/playmoney.db
# This user has no home, and the authority of --tls must outlive the container.
ENV PLAYMONEY_TLS_DIR=/data/tls
# The health check finds the port here, however it was set.
ENV PLAYMONEY_ADDRESS_FILE=/dev/shm/playmoney.address
EXPOSE 7529
HEALTHCHECK --interval=10s --timeout=10s --start-period=5s CMD ["playmoney", "health"]
ENTRYPOINT ["playmoney"]
CMD ["serve"]
