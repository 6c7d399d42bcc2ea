package dev.interleave.cli;

import picocli.CommandLine.Command;

@Command(name = "trace", hidden = true)
final class TraceCommand {}
