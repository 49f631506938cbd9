name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - id: worker-jdk
        uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "25"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
          cache: maven
      # The runner comes with MySQL, whose packages conflict with MariaDB's.
      - run: dpkg-query -W -f '${Package}\n' | { grep -E '^mysql-(server|client)' || true; } | xargs -r sudo apt-get -qq purge
      - run: .ci/run "-Dworker.java.home=$WORKER_JDK"
        env:
          WORKER_JDK: ${{ steps.worker-jdk.outputs.path }}
          DOCKER_HOST: unix:///var/run/docker.sock
