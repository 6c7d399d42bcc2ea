package dev.interleave.codec;

import dev.interleave.codec.MessagePackFormat.Kind;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A resumable decoder for all of MessagePack. */
public final class MessagePackDecoder implements Decoder {
    /*
     * A message is a tree of items, written parent first. An item is a header, then for a str, bin or ext a payload.
     * The input can run out in three places, and each has its own state:
     *
     *   inside a header     firstByte, argument, missingArgumentBytes
     *   inside a payload    the finished header, and payload
     *   between two items   suspended, the stack of unfinished arrays and maps
     *
     * Every byte is consumed once and never looked at again. Limits are checked against what a header promises, before
     * any of it arrives or is allocated. None of this is needed for a message that arrives whole, so a fast path tries
     * each message first.
     */

    private static final int NO_HEADER = -1;

    private final Limits limits;
    private long offset;

    private final WholeMessagePack fastPath = new WholeMessagePack();

    private int firstByte = NO_HEADER;
    private long argument;
    private int missingArgumentBytes;
    private @Nullable PartialPayload payload;
    private @Nullable OpenContainer suspended;

    // The least that this message will have, going by its headers so far. Each item's first byte is counted as soon as
    // the item is promised, and a message promises one item by starting.
    private long promisedValues = 1;
    private long promisedBytes = 1;

    public MessagePackDecoder(Limits limits) {
        this.limits = limits;
    }

    @Override
    public @Nullable Value decode(ByteBuffer input) throws DecodeException {
        long origin = offset - input.position();
        Value message = isMidMessage() ? null : fastPath.read(input, limits);
        if (message == null) {
            message = resume(input, origin);
        }
        offset = origin + input.position();
        return message;
    }

    private @Nullable Value resume(ByteBuffer input, long origin) throws DecodeException {
        // A local, because each store of a reference in a long-lived object costs a garbage collector's barrier.
        OpenContainer open = suspended;
        Value message = null;
        while (message == null && readHeader(input)) {
            MessagePackFormat format = MessagePackFormat.of(firstByte);
            if (payload == null) {
                admit(format, open, origin + input.position() - 1 - format.argumentSize());
            }
            if (format.isContainer() && argument > 0) {
                open = new OpenContainer(open, format.kind() == Kind.MAP, (int) format.items(argument));
                firstByte = NO_HEADER;
                continue;
            }
            Value value = readLeaf(format, input);
            if (value == null) {
                break;
            }
            firstByte = NO_HEADER;

            // One value can be the last of several containers at once.
            for (; open != null; open = open.parent()) {
                open.add(value);
                if (!open.isFull()) {
                    break;
                }
                value = open.close();
            }
            if (open == null) {
                message = value;
                promisedValues = 1;
                promisedBytes = 1;
            }
        }
        suspended = open;
        return message;
    }

    /** Starts or continues a header, and says whether it is complete. */
    private boolean readHeader(ByteBuffer input) {
        if (firstByte == NO_HEADER) {
            if (!input.hasRemaining()) {
                return false;
            }
            firstByte = input.get() & 0xff;
            MessagePackFormat format = MessagePackFormat.of(firstByte);
            argument = format.impliedArgument();
            missingArgumentBytes = format.argumentSize();
        }
        while (missingArgumentBytes > 0 && input.hasRemaining()) {
            argument = (argument << Byte.SIZE) | (input.get() & 0xff);
            missingArgumentBytes--;
        }
        return missingArgumentBytes == 0;
    }

    /** Checks a complete header, once. The sums are longs, so a length of 2^32 - 1 cannot wrap round. */
    private void admit(MessagePackFormat format, @Nullable OpenContainer open, long headerOffset)
            throws DecodeException {
        if (format.kind() == Kind.INVALID) {
            throw DecodeException.unexpected(firstByte, "a MessagePack value", headerOffset);
        }
        if (format.isContainer()) {
            if (OpenContainer.depthOf(open) >= limits.maxDepth()) {
                throw DecodeException.tooDeep(limits, headerOffset);
            }
            promisedValues += format.items(argument);
            promisedBytes += format.items(argument);
            if (promisedValues > limits.maxValues()) {
                throw DecodeException.tooManyValues(limits, headerOffset);
            }
        }
        promisedBytes += format.argumentSize() + format.payloadLength(argument);
        if (promisedBytes > limits.maxBytes()) {
            throw DecodeException.tooManyBytes(limits, headerOffset);
        }
    }

    /** The item of the current header, which has no items inside it; null if its payload is not all here. */
    private @Nullable Value readLeaf(MessagePackFormat format, ByteBuffer input) {
        if (format.hasPayload()) {
            byte[] bytes = readPayload((int) format.payloadLength(argument), input);
            return bytes == null ? null : MessagePackLeaves.ofPayload(format.kind(), bytes);
        }
        return MessagePackLeaves.ofHeader(format, argument);
    }

    private byte @Nullable [] readPayload(int length, ByteBuffer input) {
        if (payload == null) {
            if (length <= input.remaining()) {
                byte[] bytes = new byte[length];
                input.get(bytes);
                return bytes;
            }
            payload = new PartialPayload(length);
        }
        if (!payload.fill(input)) {
            return null;
        }
        byte[] bytes = payload.bytes();
        payload = null;
        return bytes;
    }

    @Override
    public @Nullable Value finish() throws DecodeException {
        if (isMidMessage()) {
            throw DecodeException.truncated(offset);
        }
        return null;
    }

    @Override
    public boolean isMidMessage() {
        return firstByte != NO_HEADER || suspended != null;
    }

    @Override
    public long pendingWeight() {
        return OpenContainer.weightOf(suspended) + (payload == null ? 0 : payload.weight());
    }

    @Override
    public long offset() {
        return offset;
    }
}
