ARG BUILDER=rust:1.95-slim-bookworm
FROM ${BUILDER} AS build
WORKDIR /build

# Naming the target keeps the static linking away from build scripts and macros.
ENV RUSTFLAGS="-C target-feature=+crt-static" CARGO_BUILD_TARGET=host-tuple

# Swagger UI comes in several builds. Those that its page never loads are left empty.
ENV SWAGGER_UI_OVERWRITE_FOLDER=/unused
RUN mkdir /unused && cd /unused && touch swagger-ui.js swagger-ui-es-bundle.js swagger-ui-es-bundle-core.js

# The dependencies get a layer of their own, which lasts until a manifest changes.
COPY Cargo.toml Cargo.lock ./
RUN mkdir -p src/bin/kudo tests/app benches/speed benches/load examples \
 && touch src/lib.rs tests/app/main.rs benches/speed/main.rs benches/hunt.rs benches/hunt_variants.rs \
    benches/load/bare.rs examples/mounted.rs \
 && echo 'fn main() {}' > src/bin/kudo/main.rs \
 && cargo build --release --locked

# The licence texts of the crates that are built in. Of a choice between MIT and Apache, Kudo takes
# MIT. Swagger UI's is the Apache one of its crate.
RUN cargo vendor --quiet --locked --respect-source-config --versioned-dirs /sources >/dev/null \
 && cargo tree --locked --edges normal,build --prefix none | while read -r name version _; do \
      for text in "/sources/$name-${version#v}"/LICEN* "/sources/$name-${version#v}"/NOTICE*; do \
        if [ -e "${text%APACHE}MIT" ] && [ "$name" != utoipa-swagger-ui ]; then continue; fi; \
        if [ -e "$text" ]; then mkdir -p "/licenses/$name" && cp -R "$text" "/licenses/$name"; fi; \
      done; \
    done
COPY LICENSE config/swagger-ui.NOTICE config/dejavu-fonts.LICENSE /licenses/

COPY src src
COPY web web
RUN touch src/lib.rs src/bin/kudo/main.rs \
 && cargo build --release --locked \
 && cp target/*/release/kudo /kudo

FROM scratch
COPY --from=build /kudo /kudo
COPY --from=build /licenses /licenses
USER 65532:65532
# PORT means 0.0.0.0:PORT. Unlike KUDO_LISTEN, it gives way to a platform's own PORT.
ENV PORT=8080 KUDO_DRAIN_DELAY=5
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=2s CMD ["/kudo", "ping", "--server"]
ENTRYPOINT ["/kudo"]
CMD ["serve"]
