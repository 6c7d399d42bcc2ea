package dev.interleave.rpc.kv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interleave.codec.Encoding;
import dev.interleave.codec.Value;
import dev.interleave.io.Address;
import dev.interleave.rpc.Mode;
import dev.interleave.rpc.RpcServer;
import dev.interleave.rpc.ServerConfig;
import dev.interleave.rpc.client.ClientConfig;
import dev.interleave.rpc.client.RpcClient;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class KeyValueStoreTest {
    private static final Value KEY = Value.of("k");
    private static final Value STORED = Value.of("stored");
    private static final Value KILOBYTE = Value.of("x".repeat(1000));

    private final MemoryCap cap = new MemoryCap(1 << 20);

    @ParameterizedTest
    @EnumSource
    void aPipelinedGetSeesTheSetBeforeIt(Mode mode) throws Exception {
        try (RpcServer server = start(mode);
                RpcClient client = RpcClient.connect(server.addresses().get(0))) {
            List<CompletableFuture<Value>> gets = IntStream.range(0, 2000)
                    .mapToObj(number -> {
                        byte[] name = ("key " + number % 50).getBytes(UTF_8);
                        CompletableFuture<Value> set = client.call("set", Value.binary(name), Value.of(number));
                        return set.thenCombine(client.call("get", Value.of("key " + number % 50)), Value::array)
                                .thenApply(Value.class::cast);
                    })
                    .toList();

            for (int number = 0; number < gets.size(); number++) {
                assertThat(gets.get(number).get()).isEqualTo(Value.array(STORED, Value.of(number)));
            }
        }
    }

    @Test
    void valuesAndIdsComeBackBitForBit() throws Exception {
        String value = "95 cfffffffffffffffff ca3f800000 a2c328 d6ff00000001 d9c8" + "78".repeat(200);
        try (RpcServer server = start(Mode.STAGED)) {
            assertThat(exchange(server, hex("93 a3736574 92 a16b" + value + "01 93 a3676574 91 a16b ceffffffff")))
                    .isEqualTo(hex("93 a673746f726564 c0 01 93" + value + "c0 ceffffffff"));
        }
    }

    @Test
    void aResultThatTheEncodingCannotHoldIsAnErrorAndIsKept() throws Exception {
        Value exact = Encoding.JSON.decode("12345678901234567890.12".getBytes(UTF_8));
        try (RpcServer server = start(Mode.STAGED);
                RpcClient messagePack = RpcClient.connect(server.addresses().get(0));
                RpcClient json = RpcClient.connect(
                        server.addresses().get(0), ClientConfig.defaults().withEncoding(Encoding.JSON))) {
            json.callAndWait("set", KEY, exact);

            assertThatThrownBy(() -> messagePack.callAndWait("get", KEY)).hasMessageContaining("cannot hold");
            assertThat(json.callAndWait("get", KEY)).isEqualTo(exact);
        }
    }

    @Test
    void argumentsAreCheckedAndMayBeNamed() throws Exception {
        String requests = """
                ["set", {"value": "named", "key": 1}, 1]
                ["set", {"key": 1, "valeu": 0}, 2]
                ["set", [1], 3]
                ["get", [[]], 4]
                ["get", ["1"], 5]
                ["get", [1], 6]
                ["delete", [1], 7]
                """;
        try (RpcServer server = start(Mode.STAGED)) {
            assertThat(exchange(server, requests.getBytes(UTF_8)))
                    .asString(UTF_8)
                    .isEqualTo("""
                    ["stored",null,1]
                    [null,"expected set(key, value), with a string or an integer as the key",2]
                    [null,"expected set(key, value), with a string or an integer as the key",3]
                    [null,"expected get(key), with a string or an integer as the key",4]
                    [null,null,5]
                    ["named",null,6]
                    [null,"unknown method delete",7]
                    """);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSetBeyondTheCapIsRefusedAndLosesNothing(Mode mode) throws Exception {
        try (RpcServer server = start(mode);
                RpcClient client = RpcClient.connect(server.addresses().get(0))) {
            client.callAndWait("set", KEY, KILOBYTE);
            List<CompletableFuture<Value>> sets = IntStream.range(0, 2000)
                    .mapToObj(key -> client.call("set", Value.of(key), KILOBYTE).exceptionally(full -> Value.NIL))
                    .toList();

            assertThat(sets.stream().filter(set -> set.join().equals(STORED)).count())
                    .isBetween(900L, 1000L);
            assertThatThrownBy(() -> client.callAndWait("set", KEY, Value.array(KILOBYTE, KILOBYTE, KILOBYTE)))
                    .hasMessage("the store is full: its memory cap is 1,048,576 bytes");
            assertThat(client.callAndWait("get", KEY)).isEqualTo(KILOBYTE);
            for (int key = 0; key < sets.size(); key++) {
                assertThat(client.callAndWait("get", Value.of(key)))
                        .isEqualTo(sets.get(key).join().equals(STORED) ? KILOBYTE : Value.NIL);
            }

            long full = cap.usedBytes();
            assertThat(client.callAndWait("set", KEY, Value.NIL)).isEqualTo(STORED);
            assertThat(cap.usedBytes()).isEqualTo(full - KILOBYTE.weight());
        }
    }

    private RpcServer start(Mode mode) throws IOException {
        return KeyValueStore.serve(
                ServerConfig.builder()
                        .listen(Address.parse("tcp:127.0.0.1:0"))
                        .mode(mode)
                        .shards(3)
                        .build(),
                cap);
    }

    private static byte[] exchange(RpcServer server, byte[] requests) throws IOException {
        try (SocketChannel channel = server.addresses().get(0).connect()) {
            channel.write(ByteBuffer.wrap(requests));
            return Channels.newInputStream(channel.shutdownOutput()).readAllBytes();
        }
    }

    private static byte[] hex(String text) {
        return HexFormat.of().parseHex(text.replace(" ", ""));
    }
}
