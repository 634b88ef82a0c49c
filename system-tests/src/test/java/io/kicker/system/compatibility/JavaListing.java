package io.kicker.system.compatibility;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.AnnotatedWildcardType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The signatures that a program can use, as text, and the types among them that it should not need. */
final class JavaListing {
    private static final int SHOWN_MODIFIERS = Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL;
    private static final Set<String> IMPLIED = Set.of("Object", "Record", "Enum");

    private final List<String> lines = new ArrayList<>();
    private final Set<String> leaks = new TreeSet<>();
    private Class<?> owner = Object.class;

    JavaListing(List<Class<?>> topLevelTypes) {
        topLevelTypes.stream()
                .flatMap(type -> Stream.of(type.getNestMembers()))
                .filter(JavaListing::isVisible)
                .sorted(Comparator.comparing(Class<?>::getPackageName).thenComparing(Class::getName))
                .forEach(this::add);
    }

    List<String> lines() {
        return lines;
    }

    /** Each mention of a type that is internal, not public, or another library's. */
    Set<String> leaks() {
        return leaks;
    }

    private void add(Class<?> type) {
        if (!type.getPackageName().equals(owner.getPackageName())) {
            lines.addAll(List.of("", "package " + type.getPackageName()));
        }
        owner = type;
        lines.addAll(List.of("", declaration(type)));
        var members = new ArrayList<String>();
        if (type.isEnum()) {
            Stream.of(type.getEnumConstants()).forEach(constant -> members.add(((Enum<?>) constant).name()));
        }
        visible(type.getDeclaredFields())
                .filter(field -> !field.isEnumConstant())
                .map(this::field)
                .sorted()
                .forEach(members::add);
        visible(type.getDeclaredConstructors())
                .map(constructor -> "new " + name(type) + parameters(constructor))
                .sorted()
                .forEach(members::add);
        visible(type.getDeclaredMethods())
                .filter(method -> !goesWithoutSaying(method))
                .sorted(Comparator.comparing(Method::getName).thenComparing(this::parameters))
                .map(this::method)
                .forEach(members::add);
        members.forEach(member -> lines.add("    " + member));
    }

    private String declaration(Class<?> type) {
        String name = name(type) + variables(type.getTypeParameters());
        String head;
        if (type.isRecord()) {
            head = Stream.of(type.getRecordComponents())
                    .map(component -> text(component.getAnnotatedType()) + " " + component.getName())
                    .collect(joining(", ", "record " + name + "(", ")"));
        } else if (type.isEnum()) {
            head = "enum " + name;
        } else if (type.isInterface()) {
            head = (type.isSealed() ? "sealed interface " : "interface ") + name;
        } else {
            head = modifiers(type.getModifiers() & (Modifier.FINAL | Modifier.ABSTRACT)) + "class " + name;
        }
        boolean extending =
                !type.isInterface() && !IMPLIED.contains(type.getSuperclass().getSimpleName());
        return head
                + (extending ? " extends " + text(type.getAnnotatedSuperclass()) : "")
                + list(type.isInterface() ? " extends " : " implements ", type.getAnnotatedInterfaces(), "");
    }

    /** A constant's value is compiled into the programs that use it, so it is listed too. */
    private String field(Field field) {
        boolean constant = Modifier.isStatic(field.getModifiers())
                && (field.getType().isPrimitive() || field.getType() == String.class);
        try {
            return modifiers(field.getModifiers() & SHOWN_MODIFIERS) + text(field.getAnnotatedType()) + " "
                    + field.getName() + (constant ? " = " + field.get(null) : "");
        } catch (IllegalAccessException e) {
            throw new LinkageError(field.toString(), e);
        }
    }

    private String method(Method method) {
        return (method.isDefault() ? "default " : modifiers(method.getModifiers() & SHOWN_MODIFIERS))
                + (variables(method.getTypeParameters()) + " ").stripLeading()
                + text(method.getAnnotatedReturnType()) + " " + method.getName() + parameters(method);
    }

    private String parameters(Executable executable) {
        String types = list("", executable.getAnnotatedParameterTypes(), "");
        return "(" + (executable.isVarArgs() ? types.replaceFirst("\\[]$", "...") : types) + ")"
                + list(" throws ", executable.getAnnotatedExceptionTypes(), "");
    }

    private String variables(TypeVariable<?>[] variables) {
        return variables.length == 0
                ? ""
                : Stream.of(variables)
                        .map(variable -> variable.getName() + bounds(variable.getAnnotatedBounds()))
                        .collect(joining(", ", "<", ">"));
    }

    private String bounds(AnnotatedType[] upper) {
        return upper.length == 1 && upper[0].getType() == Object.class ? "" : list(" extends ", upper, "");
    }

    private String list(String before, AnnotatedType[] types, String after) {
        return types.length == 0 ? "" : Stream.of(types).map(this::text).collect(joining(", ", before, after));
    }

    private String text(AnnotatedType type) {
        String nullable = type.isAnnotationPresent(Nullable.class) ? "@Nullable " : "";
        if (type instanceof AnnotatedArrayType array) {
            return text(array.getAnnotatedGenericComponentType()) + (nullable.isEmpty() ? "[]" : " @Nullable []");
        } else if (type instanceof AnnotatedWildcardType wildcard) {
            return "?" + bounds(wildcard.getAnnotatedUpperBounds())
                    + list(" super ", wildcard.getAnnotatedLowerBounds(), "");
        } else if (type instanceof AnnotatedParameterizedType generic) {
            var raw = (Class<?>) ((ParameterizedType) generic.getType()).getRawType();
            return nullable + name(raw) + list("<", generic.getAnnotatedActualTypeArguments(), ">");
        }
        return nullable
                + (type.getType() instanceof Class<?> plain
                        ? name(plain)
                        : type.getType().getTypeName());
    }

    private String name(Class<?> type) {
        if (!mayBeMentioned(type)) {
            leaks.add(owner.getName() + " mentions " + type.getName());
        }
        return type.isMemberClass()
                ? name(type.getDeclaringClass()) + "." + type.getSimpleName()
                : type.getSimpleName();
    }

    private boolean mayBeMentioned(Class<?> type) {
        String home = type.getPackageName() + ".";
        // Being a JUnit extension is what the test IOC is for.
        boolean extension =
                owner.getPackageName().equals("io.kicker.testing") && home.equals("org.junit.jupiter.api.extension.");
        return home.startsWith("java.")
                || extension
                || (home.startsWith("io.kicker.") && !ApiListingTest.isHidden(home) && isVisible(type));
    }

    private static boolean goesWithoutSaying(Method method) {
        Class<?> type = method.getDeclaringClass();
        return switch (method.getName()) {
            case "toString", "hashCode" -> method.getParameterCount() == 0;
            case "values", "valueOf" -> type.isEnum();
            case "equals" -> type.isRecord();
            default ->
                type.isRecord()
                        && Stream.of(type.getRecordComponents())
                                .anyMatch(component -> component.getAccessor().equals(method));
        };
    }

    private static String modifiers(int modifiers) {
        return (Modifier.toString(modifiers) + " ").stripLeading();
    }

    private static <M extends Member> Stream<M> visible(M[] members) {
        return Stream.of(members).filter(member -> !member.isSynthetic() && isVisible(member.getModifiers()));
    }

    private static boolean isVisible(Class<?> type) {
        return isVisible(type.getModifiers()) && (!type.isMemberClass() || isVisible(type.getDeclaringClass()));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }
}
