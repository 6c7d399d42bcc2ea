/** Runs the whole stack: once to say what each layer did, or in a short scenario under Flight Recorder. */
@NullMarked
package dev.interleave.demo;

import org.jspecify.annotations.NullMarked;
