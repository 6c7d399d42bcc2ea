package dev.interleave.actor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.interleave.checker.Checker;
import dev.interleave.checker.Threads;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** The registry and the shutdown barrier. */
class ShutdownRaceTest {

    @Test
    void anActorThatIsSpawnedDuringAShutdownIsRefusedOrStopped() {
        Checker.check(() -> {
            ModelHost host = new ModelHost();
            InstanceScope parent = new InstanceScope();

            Threads.runAll(() -> host.spawnChild(ActorOptions.defaults(), CodeActor::new, parent), () -> {
                host.registry.close();
                host.registry.snapshot().forEach(ActorCell::stop);
            });

            assertTrue(host.registry.isEmpty(), "No actor outlives the shutdown.");
            assertEquals(List.of(), host.listener.failures, "Nothing fails.");
            parent.end();
            assertTrue(parent.isEmpty(), "The parent does not wait for a child that is gone.");
        });
    }

    @Test
    void actorsThatComeAndGoTogetherLeaveTheRightOnesInTheRegistry() {
        Checker.check(() -> {
            ActorRegistry registry = new ModelHost().registry;
            ActorCell<?> first = newActor(registry);
            ActorCell<?> staying = newActor(registry);
            ActorCell<?> last = newActor(registry);
            ActorCell<?> coming = newActor(registry);
            List.of(first, staying, last).forEach(registry::add);

            Threads.runAll(() -> registry.remove(first), () -> registry.remove(last), () -> registry.add(coming));

            List<ActorCell<?>> left = registry.snapshot();
            assertTrue(left.size() == 2 && left.contains(staying) && left.contains(coming), "The other two are left.");
        });
    }

    @Test
    void anActorThatLeavesWhileTheRegistryGrowsStaysGone() {
        Checker.check(() -> {
            ActorRegistry registry = new ModelHost().registry;
            ActorCell<?> leaving = newActor(registry);
            ActorCell<?> filler = newActor(registry);
            registry.add(leaving);
            for (int slot = 1; slot < ActorRegistry.BLOCK_SLOTS; slot++) {
                registry.add(filler);
            }

            Threads.runAll(() -> registry.remove(leaving), () -> registry.add(filler));

            List<ActorCell<?>> left = registry.snapshot();
            assertTrue(left.size() == ActorRegistry.BLOCK_SLOTS && !left.contains(leaving), "Only it is gone.");
        });
    }

    @Test
    void aShutdownThatFindsTheRegistryEmptySeesWhatItsActorsDid() {
        Checker.check(() -> {
            ActorRegistry registry = new ModelHost().registry;
            ActorCell<?> actor = newActor(registry);
            registry.add(actor);
            int[] work = {0};

            Threads.runAll(
                    () -> {
                        work[0] = 1;
                        registry.remove(actor);
                    },
                    () -> assertTrue(!registry.isEmpty() || work[0] == 1, "The actor's last write is seen."));
        });
    }

    @Test
    void aShutdownLearnsOfTheDispatcherOfAnActorThatIsSpawnedMeanwhile() {
        Checker.check(() -> {
            ModelHost host = new ModelHost();
            ShutdownBarrier<String> barrier = host.shutdownBarrier();
            ActorCell<?> actor = newActor(host.registry);
            AtomicBoolean spawnerIsIdle = new AtomicBoolean();

            Threads.runAll(
                    Threads.named("spawner", () -> {
                        host.registry.add(actor);
                        barrier.include("busy");
                        spawnerIsIdle.setRelease(true);
                    }),
                    Threads.named("shutdown", () -> {
                        barrier.raise();
                        host.registry.snapshot().forEach(found -> barrier.include("busy"));
                        assertFalse(
                                barrier.isFinished(known -> spawnerIsIdle.getAcquire() && !known.contains("busy")),
                                "The new actor's dispatcher is busy.");
                    }));
        });
    }

    @Test
    void aShutdownSeesAMessageThatMovesFromAPausedMailboxToADispatcher() {
        Checker.check(() -> {
            ModelHost host = new ModelHost();
            ShutdownBarrier<String> barrier = host.shutdownBarrier();
            AtomicReference<String> message = new AtomicReference<>("in the mailbox");
            barrier.raise();
            barrier.pause(
                    host,
                    Duration.ofSeconds(1),
                    () -> message.getAcquire().equals("in the mailbox"),
                    () -> message.setRelease("being handled"));

            boolean finished = barrier.isFinished(known -> !message.getAcquire().equals("being handled"));

            assertFalse(finished, "The message has not been handled.");
            host.awaitTimers();
            assertTrue(barrier.isFinished(Set::isEmpty), "A pause that is over holds up no shutdown.");
        });
    }

    private static ActorCell<?> newActor(ActorRegistry registry) {
        return new LocalActorRef<>(ActorOptions.defaults(), CodeActor::new, registry);
    }
}
