package dev.interleave.course.rules;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Every access of one kind to a variable that threads meet on is at least this strong.
 *
 * @param fields those variables; if empty, all that the code anywhere reaches through a VarHandle or an atomic
 */
public record EveryAccess(List<String> scope, List<String> fields, Access.Kind kind, Mode mode) implements Rule {

    @Override
    public Optional<Violation> check(Code code) {
        fields.forEach(code::requireVariable);
        Set<String> variables = fields.isEmpty()
                ? Accesses.of(code, List.of()).stream()
                        .filter(Access::ordered)
                        .map(Access::variable)
                        .collect(toSet())
                : Set.copyOf(fields);
        return Accesses.of(code, scope).stream()
                .filter(access -> access.kind() == kind && variables.contains(access.variable()))
                .filter(access -> !access.mode().isAtLeast(mode))
                .findFirst()
                .map(access -> access.tooWeak(mode));
    }
}
