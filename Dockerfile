FROM node:24.11.1-bookworm-slim AS base
WORKDIR /app

FROM base AS build
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build
# Keeps the runtime of the local models, which is otherwise an optional peer.
RUN npm pkg delete devDependencies peerDependenciesMeta && npm prune --ignore-scripts

FROM base
# Temporal's worker checks TLS certificates against the system's own store.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates espeak-ng \
    && rm -rf /var/lib/apt/lists/* \
    && ln -s /app/dist/cli/main.js /usr/local/bin/soundcheck \
    && install -d -o node -g node /models
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/examples examples

ENV NODE_ENV=production MODELS_DIR=/models
USER node
EXPOSE 8787
ENTRYPOINT ["soundcheck"]
CMD ["--help"]
