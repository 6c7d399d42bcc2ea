package dev.interleave.cli;

import picocli.CommandLine.Command;

@Command(name = "book", hidden = true)
final class BookCommand {}
