package dev.interleave.rpc;

import dev.interleave.codec.ArrayValue;
import dev.interleave.codec.BytesValue;
import dev.interleave.codec.DecimalValue;
import dev.interleave.codec.Encoding;
import dev.interleave.codec.FloatValue;
import dev.interleave.codec.IntegerValue;
import dev.interleave.codec.MapValue;
import dev.interleave.codec.NilValue;
import dev.interleave.codec.StringValue;
import dev.interleave.codec.Value;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Parses one connection's messages into calls, and finds each one's dialect. An invalid request becomes a failed call. */
final class RequestParser {
    private static final StringValue SQL = Value.of("sql");
    private static final StringValue STATEMENTS = Value.of("statements");
    private static final StringValue METHOD = Value.of("method");
    private static final StringValue PARAMS = Value.of("params");
    private static final Value REQUEST = Value.of(0);
    private static final Value NOTIFICATION = Value.of(2);

    private static final RpcError NOT_JSON_RPC =
            RpcError.invalidRequest("expected {\"jsonrpc\": \"2.0\", \"method\": …, \"params\": …, \"id\": …}");
    private static final RpcError NOT_MESSAGE_PACK_RPC =
            RpcError.invalidRequest("expected [method, params, id], [0, id, method, params] or [2, method, params]");
    private static final RpcError NOT_COMPACT = RpcError.invalidRequest("expected [method, params, id]");
    private static final RpcError BAD_METHOD = RpcError.invalidRequest("the method must be a string");
    private static final RpcError BAD_PARAMS = RpcError.invalidRequest("params must be an array or a map");
    private static final RpcError BAD_ID = RpcError.invalidRequest("the id must be a string, a number or null");
    private static final RpcError EMPTY_BATCH = RpcError.invalidRequest("the batch is empty");
    private static final RpcError NO_BARE_JOBS = RpcError.invalidRequest("this server takes no bare jobs");

    /** The one reply for all invalid members of a batch. A member can be two bytes, so a reply each would fill the heap. */
    private static final Value INVALID_MEMBER = Dialect.JSON_RPC.failure(Value.NIL, NOT_JSON_RPC);

    private final RpcSession session;
    private final boolean json;
    private final boolean bareJobs;
    private final MethodNames methods = new MethodNames();
    private Dialect lastDialect;

    RequestParser(RpcSession session, Encoding encoding, boolean bareJobs) {
        this.session = session;
        this.json = encoding == Encoding.JSON;
        this.bareJobs = bareJobs;
        this.lastDialect = json ? Dialect.JSON_RPC : Dialect.COMPACT;
    }

    @SuppressWarnings("ReferenceEquality") // Sharing is about the object, not its content.
    static boolean isSharedReply(Value reply) {
        return reply == INVALID_MEMBER;
    }

    boolean isBatch(Value message) {
        return json && message instanceof ArrayValue array && !array.isEmpty() && !(array.get(0) instanceof BytesValue);
    }

    /** Makes the call of a message that is not a batch. */
    Call single(Value message) {
        Call call;
        if (message instanceof ArrayValue array) {
            call = fromArray(array);
        } else if (message instanceof MapValue map && isBareJob(map)) {
            call = bareJobs ? new Call(session, null, null, "", map) : failed(Value.NIL, NO_BARE_JOBS);
        } else if (json && message instanceof MapValue map) {
            call = jsonRpc(map);
        } else {
            call = failed(Value.NIL, json ? NOT_JSON_RPC : NOT_MESSAGE_PACK_RPC);
        }
        call.cost = Call.OVERHEAD + message.weight();
        return call;
    }

    private static boolean isBareJob(MapValue map) {
        return (map.get(SQL) != null || map.get(STATEMENTS) != null) && map.get(Dialect.JSONRPC) == null;
    }

    /** Passes on the calls of a JSON-RPC batch, and returns what the connection must hold for them all. */
    long batch(ArrayValue message, Consumer<Call> calls) {
        setLastDialect(Dialect.JSON_RPC);
        JsonRpcBatch batch = new JsonRpcBatch(session, message);
        boolean anyInvalid = false;
        for (int index = 0; index < message.size(); index++) {
            Call member = message.get(index) instanceof MapValue map ? jsonRpc(map) : null;
            if (member == null || (member.error != null && member.id instanceof NilValue)) {
                batch.addShared(index, INVALID_MEMBER);
                anyInvalid = true;
            } else {
                batch.add(index, member);
                calls.accept(member);
            }
        }
        // An extra member without a reply, so that a batch with no valid member is still answered in its turn.
        // If it has failed, it also tells the service of the members that got no call.
        Call last = new Call(session, lastDialect, null, "", ArrayValue.EMPTY);
        if (anyInvalid) {
            last.error = NOT_JSON_RPC;
        } else {
            last.result = Value.NIL;
        }
        batch.add(0, last);
        calls.accept(last);
        return batch.cost();
    }

    private Call fromArray(ArrayValue array) {
        Value first = array.isEmpty() ? Value.NIL : array.get(0);
        if (first instanceof BytesValue) {
            setLastDialect(Dialect.COMPACT);
            return array.size() == 3 ? call(array.get(2), first, array.get(1)) : failed(Value.NIL, NOT_COMPACT);
        }
        if (json) {
            setLastDialect(Dialect.JSON_RPC);
            return failed(Value.NIL, EMPTY_BATCH);
        }
        if (array.size() == 4 && first.equals(REQUEST)) {
            setLastDialect(Dialect.MESSAGE_PACK_RPC);
            return call(array.get(1), array.get(2), array.get(3));
        }
        if (array.size() == 3 && first.equals(NOTIFICATION)) {
            setLastDialect(Dialect.MESSAGE_PACK_RPC);
            return call(null, array.get(1), array.get(2));
        }
        return failed(Value.NIL, NOT_MESSAGE_PACK_RPC);
    }

    private Call jsonRpc(MapValue request) {
        setLastDialect(Dialect.JSON_RPC);
        Value id = request.get(Dialect.ID);
        if (id != null && !isJsonRpcId(id)) {
            return failed(Value.NIL, BAD_ID);
        }
        if (!Dialect.VERSION.equals(request.get(Dialect.JSONRPC))) {
            return failed(Objects.requireNonNullElse(id, Value.NIL), NOT_JSON_RPC);
        }
        return call(
                id,
                Objects.requireNonNullElse(request.get(METHOD), Value.NIL),
                Objects.requireNonNullElse(request.get(PARAMS), ArrayValue.EMPTY));
    }

    /** Stores only a change, since each store in a long-lived object costs a garbage collector's barrier. */
    private void setLastDialect(Dialect dialect) {
        if (lastDialect != dialect) {
            lastDialect = dialect;
        }
    }

    private static boolean isJsonRpcId(Value id) {
        return id instanceof IntegerValue
                || id instanceof StringValue
                || id instanceof NilValue
                || id instanceof FloatValue
                || id instanceof DecimalValue;
    }

    private Call call(@Nullable Value id, Value method, Value params) {
        // An invalid request gets a reply even if it has no id.
        if (!(method instanceof BytesValue name)) {
            return failed(Objects.requireNonNullElse(id, Value.NIL), BAD_METHOD);
        }
        if (!(params instanceof ArrayValue || params instanceof MapValue)) {
            return failed(Objects.requireNonNullElse(id, Value.NIL), BAD_PARAMS);
        }
        return new Call(session, lastDialect, id, methods.textOf(name), params);
    }

    /** Makes a call that has already failed, to be answered in the connection's last dialect. */
    Call failed(@Nullable Value id, RpcError error) {
        Call call = new Call(session, lastDialect, id, "", ArrayValue.EMPTY);
        call.error = error;
        return call;
    }
}
