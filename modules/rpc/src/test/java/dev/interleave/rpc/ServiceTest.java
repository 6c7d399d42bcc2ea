package dev.interleave.rpc;

import static dev.interleave.codec.Encoding.JSON;
import static dev.interleave.codec.Encoding.MESSAGE_PACK;
import static dev.interleave.rpc.RawClient.json;
import static dev.interleave.rpc.RawClient.request;
import static dev.interleave.rpc.RawClient.success;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.interleave.codec.Encoding;
import dev.interleave.codec.Value;
import dev.interleave.queue.QueueKind;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServiceTest extends ServerFixture {

    @ParameterizedTest
    @EnumSource
    void aServiceNeedsNoLocks(Mode mode) throws IOException {
        server = RpcServer.start(
                config().mode(mode).readers(3).writers(2).shards(3).build(),
                Counter::new,
                call -> call.argument(0, "key"));
        int calls = 2_000;
        List<RawClient> clients = List.of(tcp(MESSAGE_PACK), unix(MESSAGE_PACK), tcp(MESSAGE_PACK), unix(MESSAGE_PACK));
        byte[] bytes = pipeline(calls, id -> request("count", id, Value.of(id % 10)));
        clients.forEach(client -> client.sendInBackground(bytes));
        for (RawClient client : clients) {
            Set<Value> replies = new HashSet<>();
            while (replies.size() < calls) {
                assertThat(replies.add(client.receive())).isTrue();
            }
        }
        for (int key = 0; key < 10; key++) {
            assertThat(clients.get(0).send(request("count", 0, Value.of(key))).receive())
                    .isEqualTo(success(Value.of(clients.size() * calls / 10 + 1), 0));
        }
        ServerStats stats = server.stats();
        assertThat(stats.connections()).isEqualTo(4);
        assertThat(stats.messages()).isEqualTo(4L * calls + 10);
        assertThat(stats.batches()).isLessThan(stats.messages() / 10);
        assertThat(stats.mailboxTurns() > 0).isEqualTo(mode != Mode.INLINE);
    }

    private static final class Counter implements Service {
        private final Map<Value, Integer> counts = new HashMap<>();

        @Override
        public void handle(Call call) {
            call.reply(Value.of(counts.merge(call.argument(0, "key"), 1, Integer::sum)));
        }
    }

    @Test
    void shardingSpreadsKeysOverOneServiceForEachShard() throws IOException {
        AtomicInteger made = new AtomicInteger();
        server = RpcServer.start(
                config().mode(Mode.SHARDED).shards(4).build(),
                () -> {
                    Value number = Value.of(made.incrementAndGet());
                    return call -> call.reply(number);
                },
                call -> call.argument(0, "key"));
        RawClient client = unix(JSON);
        Set<Value> replies = new HashSet<>();
        for (int key = 0; key < 40; key++) {
            replies.add(client.send(request("which", 0, Value.of("key" + key))).receive());
        }
        assertThat(made).hasValue(4);
        assertThat(replies).hasSize(4);
    }

    @Test
    void oneServiceIsNeverSharedBetweenShards() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RpcServer.start(config().mode(Mode.SHARDED).build(), this::handle))
                .withMessageContaining("cannot be sharded");
    }

    @ParameterizedTest
    @EnumSource
    void repliesKeepTheirOrderOnEveryKindOfQueue(QueueKind queue) throws IOException {
        start(config().queue(queue));
        RawClient client = tcp(MESSAGE_PACK)
                .sendBytes(pipeline(100, id -> request("echo", id, Value.of(id))))
                .finishSending();
        for (int id = 0; id < 100; id++) {
            assertThat(client.receive()).isEqualTo(success(Value.of(id), id));
        }
        client.expectClosed();
    }

    @ParameterizedTest
    @EnumSource
    void aHandlerThatThrowsYieldsAnErrorAndTheServiceGoesOn(Mode mode) throws IOException {
        start(config().mode(mode));
        tcp(JSON)
                .sendText("['throw',[],1]['overflow',[],2]['echo',[3],3]")
                .expect("[null, 'thrown as asked', 1]")
                .expect("[null, 'java.lang.StackOverflowError', 2]")
                .expect("[3, null, 3]");
        expectLog("the service failed on a call on connection 1");
    }

    @ParameterizedTest
    @EnumSource
    void aCallMayBeAnsweredLaterAndOnlyOnceEvenAfterTheClientsLastByte(Mode mode) throws Exception {
        start(config().mode(mode));
        RawClient client = tcp(JSON).sendText("['later',[],1]['echo',[2],2]").finishSending();
        client.expect("[2, null, 2]");
        Call call = open.take();
        call.reply(Value.of("first"));
        call.fail("second");
        client.expect("['first', null, 1]").expectClosed();
    }

    @Test
    void aThousandAnswersInBulkTakeOneWrite() throws Exception {
        RawClient client = unix(MESSAGE_PACK).sendBytes(pipeline(1_000, id -> request("later", id)));
        eventually(() -> open.size() == 1_000);
        try (Replies replies = new Replies()) {
            open.forEach(call -> replies.reply(call, Value.NIL));
        }
        for (int id = 0; id < 1_000; id++) {
            assertThat(client.receive()).isEqualTo(success(Value.NIL, id));
        }
        assertThat(server.stats().frontEnd().writes()).isOne();
    }

    @Test
    void answersInBulkFindTheirOwnConnections() throws Exception {
        RawClient one = unix(JSON).sendText("['later',[],1]['later',[],2]");
        List<Call> ofOne = List.of(open.take(), open.take());
        RawClient other = tcp(MESSAGE_PACK).send("['later', [], 3]");
        Call ofOther = open.take();
        assertThat(ofOne.get(0).connectionId())
                .isEqualTo(ofOne.get(1).connectionId())
                .isNotEqualTo(ofOther.connectionId());
        try (Replies replies = new Replies()) {
            replies.reply(ofOne.get(0), Value.of("a"));
            replies.fail(ofOther, "b");
            replies.release(ofOne.get(1));
        }
        one.expect("['a', null, 1]").expect("[null, null, 2]");
        other.expect("[null, 'b', 3]");
    }

    @Test
    void theEndOfABatchFollowsCallsThatArrivedTogether() throws IOException {
        server = RpcServer.start(config().build(), new Service() {
            private final List<Call> gathered = new ArrayList<>();

            @Override
            public void handle(Call call) {
                gathered.add(call);
            }

            @Override
            public void endOfBatch() {
                gathered.forEach(call -> call.reply(Value.of(gathered.size())));
                gathered.clear();
            }
        });
        unix(JSON).sendText("['a',[],1]['b',[],2]").expect("[2, null, 1]").expect("[2, null, 2]");
    }

    @ParameterizedTest
    @EnumSource
    void aBareJobGetsNoReply(Encoding encoding) throws Exception {
        start(config().bareJobs(true));
        RawClient client = unix(encoding).send("{'bind': [1], 'sql': 'x'}").finishSending();
        Call job = open.take();
        assertThat(job.isBare()).isTrue();
        assertThat(job.expectsReply()).isFalse();
        assertThat(job.params()).isEqualTo(json("{'bind': [1], 'sql': 'x'}"));
        assertThat(job.argument(0, "sql")).isEqualTo(Value.of("x"));
        job.fail("nobody hears this");
        client.expectClosed();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @EnabledOnOs(
            value = OS.LINUX,
            disabledReason = "It counts on epoll to report sockets in the order of their events.")
    void bareJobsOnAConnectionEachKeepTheirOrder(boolean overTcp) throws Exception {
        start(config().cores(16).bareJobs(true));
        int jobs = 300;
        for (int job = 0; job < jobs; job++) {
            RawClient client = overTcp ? tcp(Encoding.JSON) : unix(Encoding.JSON);
            client.send("{'sql': 'x', 'key': " + job + "}").close();
        }
        for (int job = 0; job < jobs; job++) {
            Call call = open.take();
            call.release();
            assertThat(call.argument(0, "key")).isEqualTo(Value.of(job));
        }
    }

    @ParameterizedTest
    @EnumSource
    void bareJobsRunAlthoughTheConnectionWasResetBeforeWeReadThem(Mode mode) throws Exception {
        // So small that most jobs are still in the socket when a reply finds the client gone.
        start(config().mode(mode).bareJobs(true).frontEndLimits(limits(4096, 1 << 20, Duration.ofMinutes(1))));
        int jobs = 200;
        byte[] bytes = pipeline(jobs, id -> id % 2 == 0 ? json("{'sql': 'x'}") : request("later", id));
        RawClient overTcp = tcp(MESSAGE_PACK).sendBytes(bytes);
        overTcp.channel.setOption(StandardSocketOptions.SO_LINGER, 0);
        RawClient overUnix = unix(MESSAGE_PACK).sendBytes(bytes);
        eventually(() -> server.stats().frontEnd().pauses() >= 2);
        overTcp.close();
        overUnix.close();
        for (int job = 0; job < 2 * jobs; job++) {
            open.take().release();
        }
        assertThat(handled).hasValue(2 * jobs);
    }

    @ParameterizedTest
    @EnumSource
    @Tag("thorough")
    @Timeout(600)
    void aHundredThousandCallsToAnIdleServerNeverStall(Mode mode) throws IOException {
        start(config().mode(mode));
        RawClient client = unix(MESSAGE_PACK);
        for (int id = 0; id < 100_000; id++) {
            assertThat(client.send(request("echo", id)).receive()).isEqualTo(success(Value.NIL, id));
        }
    }
}
