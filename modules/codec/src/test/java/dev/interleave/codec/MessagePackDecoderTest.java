package dev.interleave.codec;

import static dev.interleave.codec.Feeding.hex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MessagePackDecoderTest {
    private static final Value ONE = Value.of(1);
    private static final Value TWO = Value.of(2);

    // Scalars.

    private static Map<String, Value> scalars() {
        Map<String, Value> cases = new LinkedHashMap<>();
        cases.put("c0", Value.NIL);
        cases.put("c2", Value.of(false));
        cases.put("c3", Value.of(true));
        cases.put("00", Value.of(0));
        cases.put("7f", Value.of(127));
        cases.put("e0", Value.of(-32));
        cases.put("ff", Value.of(-1));
        cases.put("cc ff", Value.of(255));
        cases.put("cd 3039", Value.of(12_345));
        cases.put("cd ffff", Value.of(65_535));
        cases.put("ce ffffffff", Value.of(4_294_967_295L));
        cases.put("cf 7fffffffffffffff", Value.of(Long.MAX_VALUE));
        cases.put("cf ffffffffffffffff", Value.from(new BigInteger("18446744073709551615")));
        cases.put("d0 80", Value.of(-128));
        cases.put("d0 7f", Value.of(127));
        cases.put("d1 8000", Value.of(-32_768));
        cases.put("d2 80000000", Value.of(Integer.MIN_VALUE));
        cases.put("d3 8000000000000000", Value.of(Long.MIN_VALUE));
        cases.put("ca bfc00000", FloatValue.ofSingle(-1.5f));
        cases.put("cb 3fb999999999999a", Value.of(0.1));
        return cases;
    }

    @Test
    void readsEveryScalar() throws Exception {
        assertReadWhole(scalars());
    }

    @Test
    void stopsAtTheEndOfEachMessage() throws Exception {
        Decoder decoder = decoder();
        ByteBuffer input = ByteBuffer.wrap(hex("01 cc02 c0"));

        assertThat(decoder.decode(input)).isEqualTo(ONE);
        assertThat(input.position()).isEqualTo(1);
        assertThat(decoder.decode(input)).isEqualTo(TWO);
        assertThat(decoder.decode(input)).isEqualTo(Value.NIL);
        assertThat(decoder.decode(input)).isNull();
    }

    @Test
    void resumesInsideAHeader() throws Exception {
        assertReadHoweverSplit(scalars());
    }

    // Strings, bins and exts.

    private static Map<String, Value> payloads() {
        Map<String, Value> cases = new LinkedHashMap<>();
        cases.put("a0", Value.of(""));
        cases.put("a3 e38182", Value.of("あ"));
        cases.put("a2 c328", StringValue.ofBytes(hex("c328")));
        cases.put("d9 00", Value.of(""));
        cases.put("d9 c8" + "78".repeat(200), Value.of("x".repeat(200)));
        cases.put("da 0001 61", Value.of("a"));
        cases.put("db 00000001 61", Value.of("a"));
        cases.put("c4 02 00ff", Value.binary(hex("00ff")));
        cases.put("c5 0001 c1", Value.binary(hex("c1")));
        cases.put("c6 00000000", Value.binary(new byte[0]));
        cases.put("d4 05 aa", ExtensionValue.of((byte) 5, hex("aa")));
        cases.put("d8 80" + "11".repeat(16), ExtensionValue.of((byte) -128, hex("11".repeat(16))));
        cases.put("c7 00 06", ExtensionValue.of((byte) 6, new byte[0]));
        cases.put("c8 0001 06 aa", ExtensionValue.of((byte) 6, hex("aa")));
        cases.put("c9 00000001 06 aa", ExtensionValue.of((byte) 6, hex("aa")));
        cases.put("d6 ff 00000001", ExtensionValue.of(Instant.ofEpochSecond(1)));
        return cases;
    }

    @Test
    void readsEveryStringBinAndExt() throws Exception {
        assertReadWhole(payloads());
    }

    @Test
    void resumesInsideAPayload() throws Exception {
        assertReadHoweverSplit(payloads());
    }

    @Test
    void aPayloadInSmallPiecesIsNotCopiedOverAndOver() throws Exception {
        int length = 1 << 18;
        byte[] message = Encoding.MESSAGE_PACK.encode(Value.binary(new byte[length]));
        long before = Feeding.allocatedBytes();
        List<Value> decoded = Feeding.inPieces(decoder(), message, 256);
        long allocated = Feeding.allocatedBytes() - before;

        assertThat(decoded).containsExactly(Value.binary(new byte[length]));
        assertThat(allocated).as("bytes allocated for a payload of %d", length).isLessThan(20L * length);
    }

    // Arrays and maps.

    private static Map<String, Value> containers() {
        Map<String, Value> cases = new LinkedHashMap<>();
        cases.put("90", Value.array());
        cases.put("80", Value.map());
        cases.put("dc 0000", Value.array());
        cases.put("92 01 02", Value.array(ONE, TWO));
        cases.put("dc 0028" + "01".repeat(40), Value.array(Collections.nCopies(40, ONE)));
        cases.put("dd 00000001 01", Value.array(ONE));
        cases.put("82 01 02 01 c0", Value.map(ONE, TWO, ONE, Value.NIL));
        cases.put("de 0001 01 02", Value.map(ONE, TWO));
        cases.put("df 00000001 90 80", Value.map(Value.array(), Value.map()));
        cases.put("91 91 91 01", Value.array(Value.array(Value.array(ONE))));
        cases.put("92 91 91 01 02", Value.array(Value.array(Value.array(ONE)), TWO));
        cases.put("92 01 a0", Value.array(ONE, Value.of("")));
        cases.put(
                "93 a3736574 92 a3e38182 cd3039 ce ffffffff",
                Value.array(Value.of("set"), Value.array(Value.of("あ"), Value.of(12_345)), Value.of(4_294_967_295L)));
        return cases;
    }

    @Test
    void readsNestedArraysAndMaps() throws Exception {
        assertReadWhole(containers());
    }

    @Test
    void resumesInsideAContainer() throws Exception {
        assertReadHoweverSplit(containers());
    }

    @Test
    void anArrayInSmallPiecesIsNotParsedOverAndOver() throws Exception {
        Value array = Value.array(Collections.nCopies(5000, Value.of("abc")));
        byte[] message = Encoding.MESSAGE_PACK.encode(array);
        long before = Feeding.allocatedBytes();
        List<Value> decoded = Feeding.inPieces(decoder(), message, 16);
        long allocated = Feeding.allocatedBytes() - before;

        assertThat(decoded).containsExactly(array);
        assertThat(allocated).as("bytes allocated for 5,000 short strings").isLessThan(20 * array.weight());
    }

    @Test
    void knowsWhenItIsInTheMiddleOfAMessage() throws Exception {
        byte[] message = hex("92 cd3039 a26162");
        for (int cut = 0; cut <= message.length; cut++) {
            Decoder decoder = decoder();
            decoder.decode(ByteBuffer.wrap(message, 0, cut));

            assertThat(decoder.offset()).as("offset() after %d bytes", cut).isEqualTo(cut);
            if (cut == 0 || cut == message.length) {
                assertThat(decoder.isMidMessage()).as("after %d bytes", cut).isFalse();
                assertThat(decoder.finish()).isNull();
            } else {
                assertThat(decoder.isMidMessage()).as("after %d bytes", cut).isTrue();
                assertThatThrownBy(decoder::finish).isInstanceOf(DecodeException.class);
            }
        }
    }

    // Hostile input.

    @Test
    void refusesTheUnusedByteAndSaysWhereItWas() {
        assertRefused(Limits.DEFAULT, "01 92 a161 c1", "0xc1", 4);
    }

    @Test
    void refusesAHugeLengthFromItsHeaderAlone() {
        for (String format : List.of("db", "c6", "c9", "dd", "df")) {
            for (String length : List.of("7fffffff", "80000000", "ffffffff")) {
                assertRefused(Limits.DEFAULT, "c0" + format + length, "over the limit", 1);
            }
        }
    }

    @Test
    void allocatesNothingForALengthThatIsOnlyClaimed() throws Exception {
        for (String header :
                List.of("db 00f00000 61", "c6 00f00000 61", "c9 00f00000 01", "dd 000f0000 01", "df 00070000")) {
            Feeding.whole(decoder(), hex("92 a161 91")); // Loading classes allocates too.
            long before = Feeding.allocatedBytes();

            List<Value> decoded = Feeding.whole(decoder(), hex(header));

            assertThat(Feeding.allocatedBytes() - before).as(header).isLessThan(500_000);
            assertThat(decoded).isEmpty();
        }
    }

    @Test
    void limitsTheBytesOfEachMessage() throws Exception {
        Limits limits = Limits.DEFAULT.withMaxBytes(8);
        assertAcceptedTwice(limits, "92 cd0100 a3616263");
        assertRefused(limits, "92 cd0100 a4", "8 bytes", 4);
    }

    @Test
    void limitsTheValuesOfEachMessage() throws Exception {
        Limits limits = Limits.DEFAULT.withMaxValues(5);
        assertAcceptedTwice(limits, "92 01 81 02 03");
        assertRefused(limits, "93 01 81", "5 values", 2);
    }

    @Test
    void limitsNesting() throws Exception {
        assertAcceptedTwice(Limits.DEFAULT, "91".repeat(512) + "01");
        assertAcceptedTwice(Limits.DEFAULT, "dc 0258" + "9101".repeat(600));
        assertRefused(Limits.DEFAULT, "91".repeat(100_000), "512 levels", 512);
        assertRefused(Limits.DEFAULT, "91".repeat(512) + "80", "512 levels", 512);
    }

    @Test
    void weighsAnUnfinishedMessage() throws Exception {
        Decoder strings = decoder();
        Feeding.whole(strings, hex("92 dc 2710" + "a161".repeat(5000) + "91"));
        Decoder payload = decoder();
        Feeding.whole(payload, hex("da ffff" + "61".repeat(5000)));

        assertThat(strings.pendingWeight())
                .as("an unfinished array")
                .isGreaterThan(5000 * Value.of("a").weight());
        assertThat(payload.pendingWeight()).as("an unfinished string").isBetween(5000L, 20_000L);

        Feeding.whole(strings, hex("a2 61"));
        Feeding.whole(payload, hex("61".repeat(0xffff - 5000)));

        assertThat(strings.pendingWeight())
                .as("an unfinished string inside an unfinished array")
                .isGreaterThan(5000 * Value.of("a").weight());
        assertThat(payload.pendingWeight()).as("between messages").isZero();
    }

    private static Decoder decoder() {
        return new MessagePackDecoder(Limits.DEFAULT);
    }

    private static void assertReadWhole(Map<String, Value> cases) throws DecodeException {
        for (Map.Entry<String, Value> example : cases.entrySet()) {
            assertThat(Feeding.whole(decoder(), hex(example.getKey())))
                    .as(example.getKey())
                    .containsExactly(example.getValue());
        }
    }

    /** Each example goes in twice, so that state left over from a message shows in the next. */
    private static void assertReadHoweverSplit(Map<String, Value> cases) throws DecodeException {
        for (Map.Entry<String, Value> example : cases.entrySet()) {
            byte[] twice = hex(example.getKey().repeat(2));
            List<Value> expected = List.of(example.getValue(), example.getValue());
            for (int cut = 1; cut < twice.length; cut++) {
                assertThat(Feeding.splitAt(decoder(), twice, cut))
                        .as("%s twice, cut after %d bytes", example.getKey(), cut)
                        .isEqualTo(expected);
            }
            assertThat(Feeding.inPieces(decoder(), twice, 1))
                    .as("%s twice, a byte at a time", example.getKey())
                    .isEqualTo(expected);
        }
    }

    private static void assertAcceptedTwice(Limits limits, String message) throws DecodeException {
        for (int pieceSize : new int[] {1, 4096}) {
            assertThat(Feeding.inPieces(new MessagePackDecoder(limits), hex(message.repeat(2)), pieceSize))
                    .hasSize(2);
        }
    }

    private static void assertRefused(Limits limits, String input, String cause, long offset) {
        for (int pieceSize : new int[] {1, 4096}) {
            assertThatExceptionOfType(DecodeException.class)
                    .as("%.40s in pieces of %d", input, pieceSize)
                    .isThrownBy(() -> Feeding.inPieces(new MessagePackDecoder(limits), hex(input), pieceSize))
                    .withMessageContaining(cause)
                    .withMessageEndingWith("at byte " + offset);
        }
    }
}
