package dev.interleave.course.failure;

/** A line of a source file, counted from 1. */
record Place(String file, int line) {
    @Override
    public String toString() {
        return file + ":" + line;
    }
}
