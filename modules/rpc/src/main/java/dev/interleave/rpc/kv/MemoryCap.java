package dev.interleave.rpc.kv;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A limit on the heap that a store's entries may take. All shards share one, so an uneven spread of keys wastes none
 * of it. It is the only state that they share, and an {@link Account} spares them most writes to it until it is full.
 */
public final class MemoryCap {
    /** How much an account reserves at a time. */
    private static final long BLOCK = 64 * 1024;

    /** The credit of an account that must go to the cap for its next change. */
    private static final long CLOSED = -1;

    private final long maxBytes;

    // Both guarded by this.
    private final List<Account> accounts = new ArrayList<>();

    /** What is in use, and the credit of all accounts. */
    private long reserved;

    public MemoryCap(long maxBytes) {
        if (maxBytes < 1) {
            throw new IllegalArgumentException("the memory cap must be at least 1 byte");
        }
        this.maxBytes = maxBytes;
    }

    /** A quarter of the heap, which leaves room for messages in flight and for the garbage collector. */
    public static MemoryCap ofHeap() {
        return new MemoryCap(Runtime.getRuntime().maxMemory() / 4);
    }

    /** Takes this many bytes, or gives them back if negative. Changes nothing and returns false if they don't fit. */
    public synchronized boolean tryAdd(long bytes) {
        if (bytes > maxBytes - reserved) {
            closeAccounts();
        }
        boolean fits = bytes <= maxBytes - reserved;
        if (fits) {
            reserved += bytes;
        }
        return fits;
    }

    public synchronized long usedBytes() {
        closeAccounts();
        return reserved;
    }

    synchronized Account newAccount() {
        Account account = new Account();
        accounts.add(account);
        return account;
    }

    /** Takes back all credit. No account changes until we unlock, so {@link #reserved} is then exactly what is in use. */
    private void closeAccounts() {
        accounts.forEach(Account::close);
    }

    /** One shard's credit: bytes that it has reserved ahead, so that most of its changes write no shared word. */
    final class Account {
        private final AtomicLong credit = new AtomicLong(CLOSED);

        /** As {@link MemoryCap#tryAdd}. */
        boolean tryAdd(long bytes) {
            if (bytes == 0) {
                return true;
            }
            long before = credit.get();
            long after = before - bytes;
            return (before != CLOSED && after >= 0 && credit.compareAndSet(before, after)) || addAndReopen(bytes);
        }

        private boolean addAndReopen(long bytes) {
            synchronized (MemoryCap.this) {
                close();
                boolean fits = MemoryCap.this.tryAdd(bytes);
                long block = Math.min(BLOCK, (maxBytes - reserved) / accounts.size());
                reserved += block;
                credit.set(block);
                return fits;
            }
        }

        private void close() {
            reserved -= Math.max(0, credit.getAndSet(CLOSED));
        }
    }

    /** The error for a client whose entry does not fit. */
    public String refusal() {
        return String.format(Locale.ROOT, "the store is full: its memory cap is %,d bytes", maxBytes);
    }
}
