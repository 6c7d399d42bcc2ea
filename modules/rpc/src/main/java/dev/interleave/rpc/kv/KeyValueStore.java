package dev.interleave.rpc.kv;

import dev.interleave.codec.BytesValue;
import dev.interleave.codec.IntegerValue;
import dev.interleave.codec.MapValue;
import dev.interleave.codec.StringValue;
import dev.interleave.codec.Value;
import dev.interleave.rpc.Call;
import dev.interleave.rpc.RpcServer;
import dev.interleave.rpc.ServerConfig;
import dev.interleave.rpc.Service;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An in-memory key-value store, with {@code set(key, value)} and {@code get(key)}. The server runs a service on one
 * thread at a time, so these are plain {@code HashMap}s with no lock.
 *
 * <p>A key is a string or an integer. A str and a bin of the same bytes are one key.
 */
public final class KeyValueStore implements Service {
    /** A {@code HashMap}'s node and its share of the table, with some to spare for nodes that become a tree's. */
    private static final int ENTRY_OVERHEAD = 64;

    private static final Value STORED = Value.of("stored");

    // Two maps, because a HashMap withstands keys chosen to collide only if they are all of one Comparable class.
    private final Map<StringValue, Value> byString = new HashMap<>();
    private final Map<Long, Value> byInteger = new HashMap<>();
    private final MemoryCap cap;
    private final MemoryCap.Account memory;

    public KeyValueStore(MemoryCap cap) {
        this.cap = cap;
        this.memory = cap.newAccount();
    }

    /** Starts a server in any mode. If it is sharded, each shard has a store for its own keys, all under one cap. */
    public static RpcServer serve(ServerConfig config, MemoryCap cap) throws IOException {
        return RpcServer.start(config, () -> new KeyValueStore(cap), KeyValueStore::keyOf);
    }

    /** The call's key, or null if it has no valid one. */
    private static @Nullable Value keyOf(Call call) {
        Value key = call.argument(0, "key");
        return key instanceof BytesValue bytes ? bytes.asString() : key instanceof IntegerValue ? key : null;
    }

    @Override
    public void handle(Call call) {
        switch (call.method()) {
            case "get" -> get(call);
            case "set" -> set(call);
            default -> call.unknownMethod();
        }
    }

    private void get(Call call) {
        Value key = keyOf(call);
        if (key == null || call.argumentCount() != 1) {
            call.invalidParams("expected get(key), with a string or an integer as the key");
            return;
        }
        Value value = find(key);
        call.reply(value == null ? Value.NIL : value);
    }

    private void set(Call call) {
        Value key = keyOf(call);
        boolean valueMisnamed = call.params() instanceof MapValue named && named.get("value") == null;
        if (key == null || call.argumentCount() != 2 || valueMisnamed) {
            call.invalidParams("expected set(key, value), with a string or an integer as the key");
            return;
        }
        Value value = call.argument(1, "value");
        // Store first and undo if it does not fit: that takes one look-up instead of two.
        Value old = put(key, value);
        if (memory.tryAdd(
                old == null ? ENTRY_OVERHEAD + key.weight() + value.weight() : value.weight() - old.weight())) {
            call.reply(STORED);
        } else {
            restore(key, old);
            call.fail(cap.refusal());
        }
    }

    private @Nullable Value put(Value key, Value value) {
        return key instanceof StringValue string
                ? byString.put(string, value)
                : byInteger.put(((IntegerValue) key).value(), value);
    }

    private void restore(Value key, @Nullable Value old) {
        if (old != null) {
            put(key, old);
        } else if (key instanceof StringValue string) {
            byString.remove(string);
        } else {
            byInteger.remove(((IntegerValue) key).value());
        }
    }

    private @Nullable Value find(Value key) {
        return key instanceof StringValue string ? byString.get(string) : byInteger.get(((IntegerValue) key).value());
    }
}
