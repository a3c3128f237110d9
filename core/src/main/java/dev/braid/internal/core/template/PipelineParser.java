package dev.braid.internal.core.template;

import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.Values;
import java.util.ArrayList;
import java.util.List;

/** Parses values: constants, fields, variables and calls, and pipes between them. */
final class PipelineParser {
    private static final Pipeline DOT = (rendering, dot) -> dot;

    private final Tokens tokens;

    PipelineParser(Tokens tokens) {
        this.tokens = tokens;
    }

    Pipeline pipeline() {
        return pipedFrom(isFunction(tokens.peek(0)) ? call(tokens.take(), arguments()) : operand());
    }

    /** What comes down a pipe is the next function's last argument. */
    private Pipeline pipedFrom(Pipeline value) {
        if (!tokens.takeIf("|")) {
            return value;
        }
        Token name = tokens.take();
        if (!isFunction(name)) {
            throw name.error("a function must follow |");
        }
        List<Pipeline> arguments = arguments();
        arguments.add(value);
        return tokens.nested(() -> pipedFrom(call(name, arguments)));
    }

    private List<Pipeline> arguments() {
        List<Pipeline> arguments = new ArrayList<>();
        while (tokens.peek(0).kind() == Token.Kind.WORD
                || tokens.peek(0).kind() == Token.Kind.STRING
                || tokens.peek(0).is("(")) {
            arguments.add(operand());
        }
        return arguments;
    }

    private Pipeline operand() {
        Token token = tokens.take();
        String text = token.text();
        if (token.kind() == Token.Kind.STRING) {
            return (rendering, dot) -> text;
        }
        if (token.is("(")) {
            return parenthesized(token);
        }
        if (token.kind() != Token.Kind.WORD) {
            throw token.error("a value is expected, not " + text);
        }
        Number number = Numbers.spelledBy(text);
        if (number != null || isConstant(token)) {
            Object constant = number != null ? number : token.is("nil") ? null : (Object) token.is("true");
            return (rendering, dot) -> constant;
        }
        if (text.startsWith("$")) {
            int nameEnd = text.contains(".") ? text.indexOf('.') : text.length();
            int variable = tokens.variable(text.substring(0, nameEnd), token);
            return fields((rendering, dot) -> rendering.get(variable), text.substring(nameEnd), token);
        }
        if (text.startsWith(".")) {
            return text.equals(".") ? DOT : fields(DOT, text, token);
        }
        return call(token, List.of());
    }

    private Pipeline parenthesized(Token open) {
        Pipeline inner = tokens.nested(this::pipeline);
        if (!tokens.takeIf(")")) {
            throw open.error("no ) closes this (");
        }
        Token chain = tokens.peek(0).kind() == Token.Kind.CHAIN ? tokens.take() : null;
        return chain == null ? inner : fields(inner, chain.text(), chain);
    }

    private static Pipeline fields(Pipeline base, String chain, Token place) {
        List<String> names =
                chain.isEmpty() ? List.of() : List.of(chain.substring(1).split("\\.", -1));
        for (String name : names) {
            if (name.isEmpty()
                    || !name.chars().allMatch(character -> Character.isLetterOrDigit(character) || character == '_')) {
                throw place.error(chain + " is not a field; reach one with other characters by index . \"name\"");
            }
        }
        return (rendering, dot) -> {
            Object value = base.evaluate(rendering, dot);
            for (String name : names) {
                value = value == null ? null : Values.object(value).get(name);
            }
            return value;
        };
    }

    private static Pipeline call(Token name, List<Pipeline> arguments) {
        TemplateFunction function = TemplateFunctions.named(name);
        if (arguments.size() < function.leastArguments() || arguments.size() > function.mostArguments()) {
            throw name.error(name.text() + " cannot take " + arguments.size()
                    + (arguments.size() == 1 ? " argument" : " arguments"));
        }
        return (rendering, dot) -> {
            Object result = function.body().apply(new Arguments(arguments, rendering, dot));
            if (result instanceof String text) {
                Rendering.requireRoom(text.length());
            }
            rendering.countHandled(result);
            return result;
        };
    }

    private static boolean isFunction(Token token) {
        return token.kind() == Token.Kind.WORD
                && Character.isLetter(token.text().charAt(0))
                && !isConstant(token);
    }

    private static boolean isConstant(Token token) {
        return token.is("true") || token.is("false") || token.is("nil");
    }
}
