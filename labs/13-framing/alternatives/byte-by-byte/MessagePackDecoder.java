package dev.interleave.codec;

import dev.interleave.codec.MessagePackFormat.Kind;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One small state machine: each round takes a header's byte or a piece of payload, and all state is in fields. */
public final class MessagePackDecoder implements Decoder {
    private final Limits limits;
    private long offset;
    private @Nullable MessagePackFormat format;
    private long argument;
    private int missing;
    private @Nullable PartialPayload payload;
    private @Nullable OpenContainer open;
    private long values = 1;
    private long bytes = 1;

    public MessagePackDecoder(Limits limits) {
        this.limits = limits;
    }

    @Override
    public @Nullable Value decode(ByteBuffer input) throws DecodeException {
        while (input.hasRemaining()) {
            Value item = payload == null ? takeHeaderByte(input.get() & 0xff) : null;
            if (payload != null) {
                item = takePayload(payload, input);
            }
            Value message = item == null ? null : attach(item);
            if (message != null) {
                values = 1;
                bytes = 1;
                return message;
            }
        }
        return null;
    }

    private @Nullable Value takeHeaderByte(int next) throws DecodeException {
        offset++;
        if (format == null) {
            format = MessagePackFormat.of(next);
            argument = format.impliedArgument();
            missing = format.argumentSize();
        } else {
            argument = argument * 256 + next;
            missing--;
        }
        return missing == 0 ? finishHeader(format) : null;
    }

    private @Nullable Value finishHeader(MessagePackFormat header) throws DecodeException {
        long start = offset - 1 - header.argumentSize();
        values += header.items(argument);
        bytes += header.items(argument) + header.argumentSize() + header.payloadLength(argument);
        if (header.isContainer() && OpenContainer.depthOf(open) >= limits.maxDepth()) {
            throw DecodeException.tooDeep(limits, start);
        } else if (values > limits.maxValues()) {
            throw DecodeException.tooManyValues(limits, start);
        } else if (bytes > limits.maxBytes()) {
            throw DecodeException.tooManyBytes(limits, start);
        }
        int unusedBits = (64 - 8 * header.argumentSize()) % 64;
        return switch (header.kind()) {
            case INVALID -> throw DecodeException.unexpected(0xc1, "a MessagePack value", start);
            case NIL -> Value.NIL;
            case BOOLEAN -> Value.of(argument != 0);
            case UNSIGNED -> DecimalValue.ofUnsigned(argument);
            case SIGNED -> new IntegerValue((argument << unusedBits) >> unusedBits);
            case FLOAT -> new FloatValue(argument, header.argumentSize() == 4);
            case STRING, BINARY, EXTENSION -> {
                payload = new PartialPayload((int) header.payloadLength(argument));
                yield null;
            }
            case ARRAY, MAP -> openContainer(header.kind() == Kind.MAP, (int) header.items(argument));
        };
    }

    private @Nullable Value openContainer(boolean map, int items) {
        if (items == 0) {
            return map ? MapValue.EMPTY : ArrayValue.EMPTY;
        }
        open = new OpenContainer(open, map, items);
        format = null;
        return null;
    }

    private @Nullable Value takePayload(PartialPayload partial, ByteBuffer input) {
        int before = input.position();
        boolean complete = partial.fill(input);
        offset += input.position() - before;
        if (!complete || format == null) {
            return null;
        }
        payload = null;
        return switch (format.kind()) {
            case STRING -> new StringValue(partial.bytes());
            case BINARY -> new BinaryValue(partial.bytes());
            default -> new ExtensionValue(partial.bytes());
        };
    }

    /** Returns the message, if this item completes one. */
    private @Nullable Value attach(Value item) {
        format = null;
        OpenContainer innermost = open;
        if (innermost == null) {
            return item;
        }
        innermost.add(item);
        if (!innermost.isFull()) {
            return null;
        }
        open = innermost.parent();
        return attach(innermost.close());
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
        return format != null || open != null;
    }

    @Override
    public long pendingWeight() {
        return OpenContainer.weightOf(open) + (payload == null ? 0 : payload.weight());
    }

    @Override
    public long offset() {
        return offset;
    }
}
