package io.kicker.system.demo;

import java.util.List;

/** What is drawn on the canvas of a card, counted from the top. */
record Canvas(Browser browser, int card) {
    private static final String FIND =
            "const canvas = document.querySelectorAll('#cards .card')[arguments[0]]?.querySelector('canvas');";

    /** From a copy, since Chromium complains of a canvas that is read back often. */
    private static final String PIXELS = FIND + """
            if (!canvas?.width) return [];
            const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
            copy.drawImage(canvas, 0, 0);
            const { data, width } = copy.getImageData(0, 0, canvas.width, canvas.height);
            """;

    /** The columns that hold some of the line, which is the only blue, from left to right. */
    List<Integer> lineColumns() {
        return line("pixel % width");
    }

    List<Integer> lineRows() {
        return line("Math.floor(pixel / width)");
    }

    private List<Integer> line(String place) {
        return numbers(browser.run(PIXELS + """
                const places = new Set();
                for (let pixel = 0; 4 * pixel < data.length; pixel++) {
                  if (data[4 * pixel + 2] > data[4 * pixel] + 100) places.add(PLACE);
                }
                return [...places].sort((a, b) => a - b);
                """.replace("PLACE", place), card));
    }

    /** The red, green and blue of one pixel. */
    List<Integer> pixel(int x, int y) {
        String pick = "const at = 4 * (arguments[2] * width + arguments[1]); return [...data.slice(at, at + 3)];";
        return numbers(browser.run(PIXELS + pick, card, x, y));
    }

    /** The texts that the plot is next drawn with, each as {@code TEXT in #COLOUR}. */
    List<String> colouredTexts() {
        Object texts = browser.run(FIND + """
                if (!canvas) return [];
                const context = canvas.getContext('2d');
                return new Promise((tell) => {
                  const texts = [];
                  context.fillText = (text, ...place) => {
                    texts.push(`${text} in ${context.fillStyle}`);
                    CanvasRenderingContext2D.prototype.fillText.call(context, text, ...place);
                    setTimeout(() => { delete context.fillText; tell(texts); });
                  };
                });
                """, card);
        return ((List<?>) texts).stream().map(String::valueOf).toList();
    }

    List<String> texts() {
        return colouredTexts().stream()
                .map(text -> text.substring(0, text.lastIndexOf(" in ")))
                .toList();
    }

    private static List<Integer> numbers(Object list) {
        return ((List<?>) list).stream().map(item -> ((Number) item).intValue()).toList();
    }
}
