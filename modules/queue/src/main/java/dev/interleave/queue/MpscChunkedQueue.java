package dev.interleave.queue;

import static dev.interleave.queue.PaddedEnds.TAIL;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An unbounded multi-producer, single-consumer (MPSC) queue: a linked list of arrays, or chunks, each filled once and
 * then dropped. An offer claims its slot with one atomic add, and an element costs one reference instead of a node,
 * which suits a deep backlog. An empty queue holds a whole chunk.
 *
 * <p><b>Thread safety:</b> only one thread at a time may call {@link #poll}. Any thread may call the rest.
 *
 * <p><b>Progress:</b> {@code offer} is lock-free and {@code isEmpty} wait-free. {@code poll} is not lock-free: it
 * waits for a producer that has claimed the next slot but not yet filled it.
 *
 * <p><b>Latency:</b> this queue favours throughput. A {@code poll} that catches up with a steady stream of offers first
 * waits up to 8 microseconds for more. An {@code offer} that collides with another returns up to 2 microseconds late,
 * though its element is there at once. Offers that come one at a time are not delayed.
 *
 * @param <E> the type of the elements
 */
public final class MpscChunkedQueue<E> extends PaddedEnds.HeadAndTail<MpscChunkedQueue.Chunk<E>>
        implements MessageQueue<E> {

    private static final int DEFAULT_CHUNK_SIZE = 1024;
    private static final int MAX_CHUNK_SIZE = 1 << 24;

    /** About how many elements one producer offers in a microsecond, without contention. */
    private static final int SLOTS_PER_MICROSECOND = 64;

    private static final int BACK_OFF_MICROS = 2;
    private static final int MAX_WAIT_MICROS = 8;
    /** If a wait brings fewer elements than this, the stream has ended. */
    private static final int MIN_ELEMENTS_PER_WAIT = 16;

    private static final VarHandle CLAIMS = Handles.field(MethodHandles.lookup(), Chunk.class, "claims", int.class);
    private static final VarHandle NEXT = Handles.field(MethodHandles.lookup(), Chunk.class, "next", Chunk.class);
    private static final VarHandle POLLED =
            Handles.field(MethodHandles.lookup(), MpscChunkedQueue.class, "polled", long.class);

    static final class Chunk<E> {
        /** How many elements went into the chunks before this one. */
        final long start;

        final @Nullable E[] slots;

        /** How many slots were claimed, plus one for each producer that found the chunk full. */
        volatile int claims;

        volatile @Nullable Chunk<E> next;

        Chunk(long start, int size) {
            this.start = start;
            this.slots = Slots.allocate(size);
        }

        int claimedSlots() {
            return Math.min(claims, slots.length);
        }
    }

    // The consumer's position. It keeps its own reference to the head's slots, because the producers keep writing the
    // cache line of the chunk itself.
    private @Nullable E[] headSlots;
    private int headIndex;
    /** The slots before this one are known to be claimed, so a poll of one need not read the producers' cache line. */
    private int claimedEnd;

    private boolean streaming;
    private long polled;

    /** Creates an empty queue with chunks of 1,024 slots. */
    public MpscChunkedQueue() {
        this(DEFAULT_CHUNK_SIZE);
    }

    /**
     * Creates an empty queue.
     *
     * @throws IllegalArgumentException unless the chunk size is from 1 to 2<sup>24</sup>
     */
    public MpscChunkedQueue(int chunkSize) {
        if (chunkSize < 1 || chunkSize > MAX_CHUNK_SIZE) {
            throw new IllegalArgumentException("chunk size must be from 1 to " + MAX_CHUNK_SIZE + ", not " + chunkSize);
        }
        Chunk<E> first = new Chunk<>(0, chunkSize);
        headSlots = first.slots;
        head = first;
        tail = first;
    }

    @Override
    public boolean offer(E element) {
        Objects.requireNonNull(element, "element");
        while (true) {
            Chunk<E> chunk = tail;
            int expected = (int) CLAIMS.getOpaque(chunk);
            int index = (int) CLAIMS.getAndAdd(chunk, 1); // Linearization point, if the index is in range.
            if (index < chunk.slots.length) {
                // No release is needed. The consumer reads the claims before it uses a slot, so the claim has
                // already published the element's contents (MpscChunkedQueueStress.PublishesSafely).
                Slots.setOpaque(chunk.slots, index, element);
                if (index != expected) {
                    // Another producer came between. Back off, so that it keeps the cache line for a run of offers, of
                    // no more than a chunk.
                    Backoff.spin(Math.min(BACK_OFF_MICROS, chunk.slots.length / SLOTS_PER_MICROSECOND));
                }
                return true;
            }
            moveTailPast(chunk);
        }
    }

    @Override
    public @Nullable E poll() {
        if (headIndex == claimedEnd && !lookForClaims()) {
            return null;
        }
        E element = Slots.await(headSlots, headIndex);
        headSlots[headIndex++] = null;
        POLLED.setOpaque(this, polled + 1); // Linearization point.
        return element;
    }

    @Override
    public boolean isEmpty() {
        // The consumer's count first: both only grow, so if they match, the queue was empty when we read it.
        long removed = (long) POLLED.getAcquire(this);
        Chunk<E> last = tail;
        return removed == last.start + last.claimedSlots();
    }

    /** Updates {@link #claimedEnd}, and tells whether there is anything to poll. */
    private boolean lookForClaims() {
        if (headIndex == headSlots.length) {
            if (isEmpty()) {
                return false;
            }
            moveHeadToNextChunk();
        }
        claimedEnd = head.claimedSlots();
        if (claimedEnd < headSlots.length && (streaming || isMidBurst())) {
            waitForMoreOffers();
        }
        return headIndex < claimedEnd;
    }

    /** Tells whether several slots were claimed since the last read, and the newest is not yet filled. */
    private boolean isMidBurst() {
        return claimedEnd - headIndex > 1 && Slots.getAcquire(headSlots, claimedEnd - 1) == null;
    }

    /**
     * Reduces cache-line contention by letting the producers get ahead. A consumer directly behind them takes two cache
     * lines from them for each element, which slows them so much that it stays directly behind. A consumer further
     * behind takes each line only once, when it is full.
     */
    private void waitForMoreOffers() {
        int before = claimedEnd;
        Backoff.spin(Math.min(MAX_WAIT_MICROS, (headSlots.length - before) / SLOTS_PER_MICROSECOND));
        claimedEnd = head.claimedSlots();
        streaming = claimedEnd == headSlots.length || claimedEnd - before >= MIN_ELEMENTS_PER_WAIT;
    }

    /** As in the Michael-Scott queue: whoever finds the chunk full links the next one, and anyone moves the tail. */
    private void moveTailPast(Chunk<E> full) {
        if (full.next == null) {
            NEXT.compareAndSet(full, null, new Chunk<E>(full.start + full.slots.length, full.slots.length));
        }
        TAIL.compareAndSet(this, full, full.next);
    }

    private void moveHeadToNextChunk() {
        Chunk<E> drained = head;
        Chunk<E> next = Objects.requireNonNull(drained.next, "a later slot is claimed, so its chunk is linked");
        // A dead chunk in the old generation would keep every later one alive. The tail has left this one, so
        // whatever a stale producer links to it now, its CAS on the tail fails.
        drained.next = null;
        head = next;
        headSlots = next.slots;
        headIndex = 0;
    }
}
