package dev.interleave.course.failure.broken;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** A place for one string, with mistakes that people make with locks and conditions. */
public final class Slot {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition filled = lock.newCondition();
    private final Object left = new Object();
    private final Object right = new Object();
    private String value;
    private int count;

    public void put(String next) {
        lock.lock();
        try {
            value = next;
            filled.signal();
        } finally {
            lock.unlock();
        }
    }

    public void putWithoutTheLock(String next) {
        value = next;
        filled.signal();
    }

    @SuppressWarnings("WaitNotInLoop") // That is the mistake.
    public String takeCheckingOutsideTheLock() {
        boolean empty = value == null;
        lock.lock();
        try {
            if (empty) {
                filled.awaitUninterruptibly();
            }
            return value;
        } finally {
            lock.unlock();
        }
    }

    public void leftThenRight() {
        synchronized (left) {
            synchronized (right) {
                count++;
            }
        }
    }

    public void rightThenLeft() {
        synchronized (right) {
            synchronized (left) {
                count++;
            }
        }
    }

    public void increment() {
        count++;
    }

    public int count() {
        return count;
    }

    public void spinUntilCountIsOne() {
        while (count != 1) {
            Thread.onSpinWait();
        }
    }
}
