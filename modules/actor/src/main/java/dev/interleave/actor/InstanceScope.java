package dev.interleave.actor;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A cancellation scope: what one instance of an actor has started, and what ends when it stops or restarts. Timers,
 * watches and pipes end at once. Children take time, so the scope counts those that are still alive.
 *
 * <p>Only the actor's turns add to a scope or end it. Children leave it from their own threads.
 */
final class InstanceScope {
    /** The scope of an actor that has no instance. Whatever joins it ends at once. */
    static final InstanceScope ENDED = new InstanceScope();

    static {
        ENDED.end();
    }

    private final OneShotEvent ended = new OneShotEvent();
    private final OneShotEvent emptied = new OneShotEvent();

    /**
     * The live children, once the scope has ended. Until then it only counts down from zero as they leave: a child that
     * stops early then cannot bring it to zero, and a spawn does not write the word that the children write.
     */
    private final AtomicLong members = new AtomicLong();

    // Both only for the actor's turns.
    private long added;
    private int sweepAt;

    /** Only the actor's turns use the list. A child just clears its entry, so it takes no lock that its parent wants. */
    private final List<Child> children = new ArrayList<>();

    private final class Child implements Runnable {
        /** Null once the child has terminated. */
        volatile @Nullable Runnable stop;

        Child(Runnable stop) {
            this.stop = stop;
        }

        @Override
        public void run() {
            stop = null;
            addMembers(-1);
        }
    }

    /** Runs an action when the scope ends, or now if it has. */
    Cancellable whenEnded(Runnable action) {
        return ended.whenFired(action);
    }

    /** Adds a child to a scope that has not ended. Returns what the child must run, once, when it has terminated. */
    Runnable addChild(Runnable stopChild) {
        // Each time that the list has doubled, so that the sweep takes constant time for each child.
        if (children.size() > sweepAt) {
            children.removeIf(child -> child.stop == null);
            sweepAt = 2 * children.size() + 2;
        }
        added++;
        Child child = new Child(stopChild);
        children.add(child);
        return child;
    }

    /** Cancels the timers, watches and pipes, and stops the children. Doing so twice is the same as once. */
    void end() {
        if (ended.fire()) {
            for (Child child : children) {
                Runnable stop = child.stop;
                if (stop != null) {
                    stop.run();
                }
            }
            children.clear();
            addMembers(added);
        }
    }

    /** Tells whether the scope has ended and all its children have terminated. */
    boolean isEmpty() {
        return emptied.hasFired();
    }

    /** Runs an action once the scope {@link #isEmpty}. All that the children did happens-before it. */
    void whenEmpty(Runnable action) {
        emptied.whenFired(action);
    }

    private void addMembers(long change) {
        if (members.addAndGet(change) == 0) {
            emptied.fire();
        }
    }
}
