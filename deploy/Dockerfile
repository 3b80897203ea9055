# From the repository's root: docker build -f deploy/Dockerfile -t triggerd .
FROM --platform=$BUILDPLATFORM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn -B -ntp -Dquick -Dmaven.test.skip -Pdistribution -pl daemon -am package \
    && mkdir /opt/triggerd \
    && tar -xzf daemon/target/triggerd-*.tar.gz -C /opt/triggerd --strip-components=1

FROM eclipse-temurin:17-jre-noble
RUN groupadd --gid 10001 triggerd \
    && useradd --uid 10001 --gid 10001 --home-dir /var/lib/triggerd --no-create-home triggerd \
    && install -d -o triggerd -g triggerd -m 0750 /var/lib/triggerd
COPY --from=build /opt/triggerd /opt/triggerd

# The daemon does not start on this address until it is given TLS, or told to do without.
ENV PATH=/opt/triggerd/bin:$PATH \
    TRIGGERD_HOST=0.0.0.0 \
    TRIGGERD_DATA=/var/lib/triggerd/data \
    XDG_CACHE_HOME=/var/cache
# Records the archive of classes that speeds up each start.
RUN triggerd --version
USER 10001:10001
VOLUME /var/lib/triggerd
EXPOSE 8790
ENTRYPOINT ["triggerd"]
CMD ["serve"]
