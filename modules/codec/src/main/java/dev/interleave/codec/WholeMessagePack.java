package dev.interleave.codec;

import dev.interleave.codec.MessagePackFormat.Kind;
import org.jspecify.annotations.Nullable;

/** The fast path of {@link MessagePackDecoder}. */
final class WholeMessagePack extends WholeMessageReader {
    /** Every item takes a byte, so the containers of a whole message cannot promise more items than there are bytes. */
    private int unpromisedBytes;

    @Override
    @Nullable
    Value message(byte[] bytes, Limits limits) {
        unpromisedBytes = end - index;
        return item(bytes, true);
    }

    private @Nullable Value item(byte[] bytes, boolean name) {
        if (index == end) {
            return null;
        }
        int first = bytes[index++] & 0xff;
        // The commonest formats skip the table: a short array, a short str and an unsigned number.
        return (first & 0xf0) == 0x90 ? container(bytes, false, first & 0x0f, name) : other(bytes, first, name);
    }

    private @Nullable Value other(byte[] bytes, int first, boolean name) {
        int start = index;
        if ((first & 0xe0) == 0xa0) {
            return skip(first & 0x1f) ? string(bytes, start, first & 0x1f, name) : null;
        } else if (first <= 0x7f) {
            return integer(first);
        } else if (first == 0xcc) {
            return skip(1) ? integer(bytes[start] & 0xff) : null;
        } else if (first == 0xcd) {
            return skip(2) ? integer(ByteArrays.unsignedShort(bytes, start)) : null;
        } else if (first == 0xce) {
            return skip(4) ? integer(ByteArrays.unsignedInt(bytes, start)) : null;
        } else if (first == 0xd9 && start < end) {
            int length = bytes[start] & 0xff;
            return skip(1 + length) ? string(bytes, start + 1, length, false) : null;
        }
        return byTable(bytes, MessagePackFormat.of(first));
    }

    private @Nullable Value byTable(byte[] bytes, MessagePackFormat format) {
        int start = index;
        if (format.kind() == Kind.INVALID || !skip(format.argumentSize())) {
            return null;
        }
        long argument = format.impliedArgument();
        for (; start < index; start++) {
            argument = (argument << Byte.SIZE) | (bytes[start] & 0xff);
        }
        if (format.isContainer()) {
            return container(bytes, format.kind() == Kind.MAP, format.items(argument), false);
        } else if (!format.hasPayload()) {
            return weighed(MessagePackLeaves.ofHeader(format, argument));
        } else if (!skip(format.payloadLength(argument))) {
            return null;
        }
        return weighed(MessagePackLeaves.ofPayload(format.kind(), ByteArrays.copy(bytes, start, index - start)));
    }

    private boolean skip(long length) {
        if (length > end - index) {
            return false;
        }
        index += (int) length;
        return true;
    }

    /**
     * Up to four items, which covers a request and most arguments, are read before their array is made. That spares the
     * garbage collector's barrier on each. It also makes this method too long for HotSpot to inline into its own
     * recursion, which would cost a third of the speed.
     */
    private @Nullable Value container(byte[] bytes, boolean map, long count, boolean startsWithName) {
        if (count > unpromisedBytes || !enter()) {
            return null;
        }
        unpromisedBytes -= (int) count;
        long weightOnEntry = weightSoFar();
        if (count == 0 || count > 4) {
            Value[] items = new Value[(int) count];
            for (int i = 0; i < items.length; i++) {
                Value item = item(bytes, map && i % 2 == 0);
                if (item == null) {
                    return null;
                }
                items[i] = item;
            }
            return leave(map, items, weightOnEntry);
        }
        Value first = item(bytes, map || startsWithName);
        if (first == null || count == 1) {
            return first == null ? null : leave(map, new Value[] {first}, weightOnEntry);
        }
        Value second = item(bytes, false);
        if (second == null || count == 2) {
            return second == null ? null : leave(map, new Value[] {first, second}, weightOnEntry);
        }
        Value third = item(bytes, map);
        if (third == null || count == 3) {
            return third == null ? null : leave(map, new Value[] {first, second, third}, weightOnEntry);
        }
        Value fourth = item(bytes, false);
        return fourth == null ? null : leave(map, new Value[] {first, second, third, fourth}, weightOnEntry);
    }
}
