package dev.interleave.course.failure.broken;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A Michael-Scott queue with one broken twin of {@code offer} for each kind of failure. */
public final class LinkedQueue {
    private static final VarHandle NEXT = handle(Node.class, "next");
    private static final VarHandle HEAD = handle(LinkedQueue.class, "head");
    private static final VarHandle TAIL = handle(LinkedQueue.class, "tail");

    static final class Node {
        Integer element;
        volatile Node next;

        Node(Integer element) {
            this.element = element;
        }
    }

    private volatile Node head = new Node(null);
    private volatile Node tail = head;

    public boolean offerWithoutHelping(int element) {
        Node node = new Node(element);
        while (true) {
            Node last = tail;
            if (last.next == null && NEXT.compareAndSet(last, null, node)) {
                TAIL.compareAndSet(this, last, node);
                return true;
            }
        }
    }

    public boolean offerWithoutCas(int element) {
        Node node = new Node(element);
        Node last = tail;
        link(last, node);
        return true;
    }

    private void link(Node last, Node node) {
        last.next = node;
        tail = node;
    }

    public synchronized boolean offerWithLock(int element) {
        return offerWithoutCas(element);
    }

    public Integer poll() {
        while (true) {
            Node dummy = head;
            Node first = dummy.next;
            if (first == null) {
                return null;
            }
            if (HEAD.compareAndSet(this, dummy, first)) {
                return first.element;
            }
        }
    }

    public Integer pollCheckingFirst() {
        if (head.next == null) {
            return null;
        }
        head = head.next;
        return head.element;
    }

    public boolean offerRetryingEarly(int element) {
        Node node = new Node(element);
        while (true) {
            Node seen = tail;
            if (seen.next != null) {
                continue;
            }
            if (NEXT.compareAndSet(seen, null, node)) {
                TAIL.compareAndSet(this, seen, node);
                return true;
            }
        }
    }

    private static VarHandle handle(Class<?> owner, String name) {
        try {
            return MethodHandles.lookup().findVarHandle(owner, name, Node.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }
}
