package io.kicker.services.finder.internal.store;

import io.kicker.limit.Settings;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.item.LabelKind;
import io.kicker.services.finder.internal.item.Listing;
import io.kicker.services.finder.internal.query.Patterns;
import io.kicker.services.finder.internal.query.Query;
import io.kicker.services.finder.internal.query.Term;
import io.kicker.text.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs a query that somebody typed, and refuses a term that is surely a slip, since an empty answer would pass for a
 * true one. It speaks only of the properties and tags that the caller may know of.
 */
public record TermCheck(StoreView view, List<Term> terms, Settings settings) {
    /** Each may cost a query of its own. */
    private static final int MOST_EXPLAINED = 20;

    public Listing find(Query query) {
        terms.forEach(this::requireKnown);
        Listing found = view.find(query);
        explainIf(found.items().isEmpty());
        return found;
    }

    public int count(Query query) {
        terms.forEach(this::requireKnown);
        int count = view.count(query);
        explainIf(count == 0);
        return count;
    }

    private void requireKnown(Term term) {
        String subject = term.subject();
        if (subject.equals("~show")) {
            for (String column : Patterns.split(term.value())) {
                if (!column.isEmpty() && !isKnown(LabelKind.PROPERTY, column) && !isKnown(LabelKind.TAG, column)) {
                    throw unknown("property or tag", column, hint(LabelKind.PROPERTY, column));
                }
            }
        } else if (!subject.startsWith("~") && !isKnown(LabelKind.PROPERTY, subject)) {
            String keyword = "~" + ItemTexts.fold(subject).replaceFirst("^(_|--?)", "");
            String hint = Query.KEYWORDS.contains(keyword) && !term.isComparison()
                    ? meant(keyword + (term.isNegated() ? "!=" : "=") + term.value())
                    : hint(LabelKind.PROPERTY, subject);
            throw unknown("property", subject, hint);
        }
    }

    private void explainIf(boolean nothingMatches) {
        if (nothingMatches) {
            for (Term term : terms.subList(0, Math.min(MOST_EXPLAINED, terms.size()))) {
                Optional<String> slip = slipIn(term);
                if (slip.isPresent() && count(term) == 0) {
                    throw FinderException.invalid("nothing matches " + ItemTexts.quote(term.toString()) + slip.get());
                }
            }
        }
    }

    /** What is wrong with a term if it matches nothing. Otherwise it is only unusual. */
    private Optional<String> slipIn(Term term) {
        String value = term.value();
        if (term.isComparison()) {
            boolean numbers = count(new Term(term.key(), "<", "0")) + count(new Term(term.key(), ">=", "0")) > 0;
            return numbers ? Optional.empty() : Optional.of(", since no value of that property is a number");
        } else if (term.operator().isEmpty()) {
            String[] parts = value.split(":", 2);
            return names(LabelKind.PROPERTY)
                    .filter(parts[0]::equalsIgnoreCase)
                    .map(property -> meant(property + "=" + (parts.length > 1 ? parts[1] : "*")))
                    .findFirst();
        } else if (term.key().equals("~tag") && !isKnown(LabelKind.TAG, value)) {
            return Optional.of(", since there is no such tag" + hint(LabelKind.TAG, value));
        } else if (term.key().startsWith("~")) {
            return Optional.empty();
        } else if (value.isEmpty()) {
            return Optional.of("; write PROPERTY=GLOB without blanks");
        } else if ("=<>!".indexOf(value.charAt(0)) >= 0) {
            String operator = value.startsWith("=") ? "=" : value.charAt(0) + "=";
            return Optional.of(meant(term.key() + operator + value.substring(1)));
        }
        return Optional.empty();
    }

    private int count(Term term) {
        return view.count(Query.of(List.of(term), Map.of(), settings));
    }

    private boolean isKnown(LabelKind kind, String pattern) {
        Patterns wanted = Patterns.of(List.of(pattern));
        return view.owners().keySet().stream()
                .anyMatch(key -> key.kind() == kind && wanted.matches(key.name()) && view.shows(key));
    }

    private Stream<String> names(LabelKind kind) {
        return view.owners().keySet().stream()
                .filter(key -> key.kind() == kind && view.shows(key))
                .map(LabelKey::name);
    }

    private String hint(LabelKind kind, String name) {
        return Spelling.hint(name, names(kind).toList());
    }

    private static String meant(String term) {
        return " (did you mean " + ItemTexts.quote(term) + "?)";
    }

    private static FinderException unknown(String what, String name, String hint) {
        return FinderException.invalid("there is no " + what + " " + ItemTexts.quote(name) + hint);
    }
}
