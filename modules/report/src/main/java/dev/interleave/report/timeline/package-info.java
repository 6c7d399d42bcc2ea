/** Turns a Flight Recorder file into a page with a lane for each thread. It knows the stack by its events' names. */
@NullMarked
package dev.interleave.report.timeline;

import org.jspecify.annotations.NullMarked;
