# `docker compose up` starts Kafka and the service, loads the example log and prints a sign-in link.
name: kube-whatif

services:
  kafka:
    image: apache/kafka:4.3.2
    environment:
      CLUSTER_ID: a3ViZS13aGF0aWYtZGVtbw
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL
      KAFKA_LISTENERS: INTERNAL://0.0.0.0:19092,HOST://0.0.0.0:9092,CONTROLLER://0.0.0.0:9093
      KAFKA_ADVERTISED_LISTENERS: INTERNAL://kafka:19092,HOST://127.0.0.1:9092,CONTROLLER://kafka:9093
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INTERNAL:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: "1"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]
      interval: 10s
      timeout: 20s
      retries: 12
    # Its log would bury the sign-in link. `docker compose logs kafka` shows it.
    attach: false

  example:
    build: .
    command: [publish, examples/audit.jsonl.gz, "--brokers=kafka:19092", --topic=audit, --create-partitions=3]
    depends_on:
      kafka: { condition: service_healthy }

  kube-whatif:
    build: .
    command:
      - serve
      - --db=/data/history.db
      - --state=examples/state.yaml
      - --brokers=kafka:19092
      - --topic=audit
      - --host=0.0.0.0
      - --port=8080
      - --tokens=/data/tokens
      - --create-tokens
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["data:/data"]
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    restart: unless-stopped
    stop_grace_period: 60s
    depends_on:
      example: { condition: service_completed_successfully }

volumes:
  kafka:
  data:
