package dev.interleave.dispatcher;

import static dev.interleave.checker.Threads.named;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.interleave.checker.Checker;
import dev.interleave.checker.Threads;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/**
 * Small whole pools under the model checker, with weak memory. A task that is lost, or that waits while a worker
 * sleeps, shows as a deadlock, and so does a thread that outlives the close.
 */
class WorkStealingPoolTest {
    private final Checker checker = Checker.defaults().maxRuns(runs());

    long runs() {
        return 600;
    }

    @Test
    void aSubmissionThatRacesTheCloseIsRunOrTurnedAwayOnce() {
        checker.verify(() -> {
            WorkStealingPool<Task> pool = newPool(1, 0);
            Task task = new Task(() -> {});
            boolean[] accepted = new boolean[1];
            runWithWatchdog(pool, named("sender", () -> accepted[0] = pool.submit(task)), named("closer", pool::close));
            assertEquals(accepted[0] ? 1 : 0, task.runs + task.rejections, "A task was lost, or taken twice.");
        });
    }

    /** With one thread fewer than above, so that the budget reaches a whole shutdown in the middle of a submission. */
    @Test
    void aSubmissionThatAWholeShutdownOvertakesIsTurnedAway() {
        checker.verify(() -> {
            WorkStealingPool<Task> pool = newPool(0, 0);
            Task task = new Task(() -> {});
            boolean[] acceptedAndTerminated = new boolean[2];
            Threads.runAll(named("sender", () -> acceptedAndTerminated[0] = pool.submit(task)), named("closer", () -> {
                pool.close();
                acceptedAndTerminated[1] = pool.tryTerminate();
            }));
            if (acceptedAndTerminated[1]) {
                assertEquals(acceptedAndTerminated[0] ? 1 : 0, task.rejections, "A task is stranded in an ended pool.");
            }
        });
    }

    @Test
    void whatWasAcceptedBeforeTheCloseRunsWithAllThatItWakes() {
        checker.verify(() -> {
            WorkStealingPool<Task> pool = newPool(2, 0);
            Task[] woken = {new Task(() -> {}), new Task(() -> {}), new Task(() -> {})};
            Task first = new Task(() -> wake(woken));
            runWithWatchdog(pool, named("sender", () -> {
                pool.submit(first);
                pool.close();
            }));
            assertEachRanOnce(first, woken[0], woken[1], woken[2]);
        });
    }

    @Test
    void noWorkerSleepsWhileATaskWaitsBehindALongTurn() {
        aTaskBehindALongTurnIsStolen(0);
    }

    @Test
    void aTaskThatThievesHaveLeftAloneIsStolenLater() {
        aTaskBehindALongTurnIsStolen(2);
    }

    private void aTaskBehindALongTurnIsStolen(int timesLeftAlone) {
        checker.verify(() -> {
            // No watchdog runs here, so only a steal can end the wait.
            WorkStealingPool<Task> pool = newPool(2, 0);
            Task inTheSlot = new Task(() -> {});
            Task inTheQueue = new Task(() -> {});
            Task first = new Task(() -> {
                wake(inTheSlot, inTheQueue);
                inTheQueue.done.await();
            });
            pool.replaceWorkers(0);
            pool.workers().forEach(worker -> ((TaskWorker) worker).timesToBeLeftAlone.set(timesLeftAlone));
            pool.submit(first);
            inTheSlot.done.await();
            pool.close();
            for (Thread worker : pool.workers()) {
                worker.join();
            }
            assertEachRanOnce(first, inTheSlot, inTheQueue);
        });
    }

    @Test
    void aSpareRunsWhatTheOnlyWorkerIsBlockedOn() {
        for (int place = 0; place < 3; place++) {
            int awaited = place;
            checker.verify(() -> {
                WorkStealingPool<Task> pool = newPool(1, 1);
                Task[] slotQueueAndSubmission = {new Task(() -> {}), new Task(() -> {}), new Task(() -> {})};
                Task blocker = new Task(() -> {
                    if (awaited < 2) {
                        wake(Arrays.copyOf(slotQueueAndSubmission, awaited + 1));
                    }
                    currentWorker().waitFor(slotQueueAndSubmission[awaited].done);
                });
                runWithWatchdog(pool, named("sender", () -> {
                    pool.submit(blocker);
                    if (awaited == 2) {
                        pool.submit(slotQueueAndSubmission[2]);
                    }
                    blocker.done.await();
                    pool.close();
                }));
                assertEachRanOnce(blocker, slotQueueAndSubmission[awaited]);
            });
        }
    }

    @Test
    void aWorkersLastLookBeforeItSleepsCoversEveryStripe() {
        for (int stripe = 0; stripe < 2; stripe++) {
            WorkStealingPool<Task> pool = newPool(2, 0);
            pool.submissions.offer(new Task(() -> {}), stripe);

            assertTrue(pool.hasQueuedTasks(), "A task in stripe " + stripe + " was overlooked.");
        }
    }

    @Test
    void aThreadThatHasSubmittedManyTasksDoesNotHoldUpTheNext() {
        WorkStealingPool<Task> pool = newPool(2, 0);
        Task[] ofEachStripe = {new Task(() -> {}), new Task(() -> {})};
        for (int stripe = 0; stripe < 2; stripe++) {
            pool.submissions.offer(ofEachStripe[stripe], stripe);
            pool.submissions.offer(ofEachStripe[stripe], stripe);
        }
        TaskWorker worker = new TaskWorker(pool);

        assertSame(ofEachStripe[0], worker.pollSubmission());
        assertSame(ofEachStripe[1], worker.pollSubmission());
    }

    @Test
    void aPoolIsNotIdleBeforeItsTasksHaveRun() {
        checker.verify(() -> {
            WorkStealingPool<Task> pool = newPool(1, 0);
            Task second = new Task(() -> {});
            runWithWatchdog(pool, named("sender", () -> {
                pool.submit(new Task(() -> wake(second)));
                while (!pool.isIdle()) {
                    Thread.onSpinWait();
                }
                assertTrue(second.runs == 1, "The pool was idle before a task that it had accepted had run.");
                pool.close();
            }));
        });
    }

    /** A worker counts as asleep a moment before its last look, which may find the task and wake that same worker. */
    @Test
    void aPoolIsNotIdleWhileAWorkerThatWasFallingAsleepTakesATask() {
        checker.maxRuns(Math.max(runs(), 3_000)).verify(() -> {
            WorkStealingPool<Task> pool = newPool(1, 0);
            Task task = new Task(() -> {});
            pool.replaceWorkers(0);
            pool.submit(task);
            assertTrue(!pool.isIdle() || task.runs == 1, "The pool was idle before its task had run.");
            Threads.awaitIdle();
            pool.close();
        });
    }

    private static WorkStealingPool<Task> newPool(int workers, int spares) {
        return new WorkStealingPool<>(
                workers, new SpareLimits(spares, Duration.ofSeconds(1), 0), TaskWorker::new, task -> task.rejections++);
    }

    private static void runWithWatchdog(WorkStealingPool<Task> pool, Threads.Task... others) {
        Threads.Task[] all = Arrays.copyOf(others, others.length + 1);
        all[others.length] = named("watchdog", () -> pool.watchdog.run(Thread::onSpinWait));
        Threads.runAll(all);
    }

    private static void wake(Task... tasks) {
        for (Task task : tasks) {
            currentWorker().order.add(task);
        }
    }

    private static TaskWorker currentWorker() {
        return (TaskWorker) Thread.currentThread();
    }

    private static void assertEachRanOnce(Task... tasks) {
        for (Task task : tasks) {
            assertEquals(1, task.runs, "A task was lost, or run twice.");
        }
    }

    /** Its fields are plain, so the pool has to publish them. */
    private static final class Task {
        final CountDownLatch done = new CountDownLatch(1);
        Threads.Task body;
        int runs;
        int rejections;

        Task(Threads.Task body) {
            this.body = body;
        }
    }

    private static final class TaskWorker extends Worker<Task> {
        final AtomicInteger timesToBeLeftAlone = new AtomicInteger();
        private volatile boolean waiting;

        TaskWorker(WorkStealingPool<Task> pool) {
            super(pool, 1);
        }

        @Override
        void runTurn(Task task) {
            try {
                task.body.run();
            } catch (Throwable failure) {
                throw new AssertionError(failure);
            }
            assertEquals(1, task.done.getCount(), "A task was run twice.");
            task.runs++;
            task.done.countDown();
        }

        @Override
        boolean leavesAlone(Worker<Task> victim) {
            AtomicInteger times = ((TaskWorker) victim).timesToBeLeftAlone;
            return times.get() > 0 && victim.hasLocalTasks() && times.getAndDecrement() > 0;
        }

        void waitFor(CountDownLatch latch) throws InterruptedException {
            waiting = true;
            latch.await();
            waiting = false;
        }

        @Override
        boolean isWaiting() {
            return waiting;
        }
    }
}
