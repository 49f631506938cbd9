package io.rowsmith.dev.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import io.rowsmith.dev.stack.ConnectClient;
import io.rowsmith.dev.stack.Connector;
import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.WorkerOptions;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.ImageFromDockerfile;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.utility.MountableFile;

/** The warehouse example, its files unchanged, on the image that {@code docker/} describes. */
@EnabledIfEnvironmentVariable(
    named = "DOCKER_HOST",
    matches = ".+",
    disabledReason = "Needs a Docker engine: set DOCKER_HOST, such as unix:///var/run/docker.sock")
class DockerIT {
  private static final int POSTGRES_PORT = 5432;
  private static final int CONNECT_PORT = 8083;

  @Test
  void theImageRunsTheExample() {
    try (Network network = Network.newNetwork();
        GenericContainer<?> postgres = postgres().withNetwork(network);
        GenericContainer<?> kafka =
            new KafkaContainer("apache/kafka:4.4.0")
                .withListener("kafka:19092")
                .withNetwork(network);
        GenericContainer<?> connect = connect().withNetwork(network)) {
      for (GenericContainer<?> container : Arrays.asList(postgres, kafka, connect)) {
        container.withCreateContainerCmdModifier(DockerIT::publishOnLoopback).start();
      }
      int port = postgres.getMappedPort(POSTGRES_PORT);
      Scenario scenario =
          new Scenario(
              new ConnectClient(
                  URI.create("http://127.0.0.1:" + connect.getMappedPort(CONNECT_PORT))),
              new Database("127.0.0.1", port, "insurance"),
              new Database("127.0.0.1", port, "warehouse"),
              Connector.read(Scenario.FOLDER.resolve(Scenario.PIPELINE)),
              Connector.read(Scenario.FOLDER.resolve("sink.json")));

      scenario.run(step -> {});

      assertThat(scenario.warehouseRows())
          .extracting(row -> row.get("customer_id"))
          .containsExactly("3", "40");
    }
  }

  private static GenericContainer<?> postgres() {
    return new GenericContainer<>("postgres:17")
        .withNetworkAliases("postgres")
        .withCommand("postgres", "-c", "wal_level=logical")
        .withEnv("POSTGRES_DB", "insurance")
        .withEnv("POSTGRES_HOST_AUTH_METHOD", "trust")
        .withCopyFileToContainer(
            MountableFile.forHostPath(Scenario.FOLDER.resolve("schema.sql")),
            "/docker-entrypoint-initdb.d/schema.sql")
        .withCopyFileToContainer(
            MountableFile.forHostPath("docker/warehouse.sql"),
            "/docker-entrypoint-initdb.d/warehouse.sql")
        .withExposedPorts(POSTGRES_PORT)
        // The image starts the server once to run its scripts, and then again to serve.
        .waitingFor(Wait.forLogMessage(".*ready to accept connections.*\\s", 2));
  }

  private static GenericContainer<?> connect() {
    ImageFromDockerfile image =
        new ImageFromDockerfile()
            .withFileFromPath("Dockerfile", Path.of("docker/Dockerfile"))
            .withFileFromPath("docker/worker.properties", Path.of("docker/worker.properties"))
            .withFileFromPath("src/test/stack/pom.xml", Path.of("src/test/stack/pom.xml"))
            .withFileFromPath("target/plugin/rowsmith", WorkerOptions.BUILT_PLUGIN);
    return new GenericContainer<>(image)
        .withEnv(Scenario.ENVIRONMENT)
        .withCopyFileToContainer(
            MountableFile.forHostPath(Scenario.FOLDER),
            "/opt/rowsmith/config-examples/postgres-to-warehouse")
        .withExposedPorts(CONNECT_PORT)
        .waitingFor(Wait.forHttp("/connectors").withStartupTimeout(Duration.ofMinutes(3)));
  }

  private static void publishOnLoopback(CreateContainerCmd command) {
    command
        .getHostConfig()
        .withPortBindings(
            Arrays.stream(command.getExposedPorts())
                .map(port -> new PortBinding(Ports.Binding.bindIp("127.0.0.1"), port))
                .toList());
  }
}
