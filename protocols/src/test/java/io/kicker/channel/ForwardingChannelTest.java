package io.kicker.channel;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ForwardingChannelTest {
    @Test
    void itForwardsEveryMethodOfTheSeamButAssign() {
        assertThat(methodsOf(Channel.class))
                .filteredOn(name -> !name.equals("assign"))
                .containsExactlyInAnyOrderElementsOf(methodsOf(ForwardingChannel.class));
    }

    private static List<String> methodsOf(Class<?> type) {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> !method.isSynthetic())
                .map(Method::getName)
                .toList();
    }
}
