# The full image has the compiler that better-sqlite3 needs when it finds no prebuilt binary.
FROM node:24-bookworm AS build
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/examples examples
RUN install -d -o node -g node -m 700 /data
# By number, so that Kubernetes can verify runAsNonRoot.
USER 1000:1000
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["node", "/app/dist/main.js"]
CMD ["--help"]
