// Prints the title of the page on stdin, which jsoup parses.
//
//     java -cp /usr/share/java/jna.jar:/usr/share/java/jsoup.jar Title.java 'text/html' < page.html

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.NativeLongByReference;
import com.sun.jna.ptr.PointerByReference;
import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;
import org.jsoup.Jsoup;

public final class Title {
    /** On Unix a size_t is a NativeLong. */
    interface Unbake extends Library {
        int DECODE = 0;
        int OK = 0;

        Pointer unbake_new(int task);
        int unbake_set(Pointer job, String name, String value);
        int unbake_feed(Pointer job, byte[] input, NativeLong inputLength, boolean last,
                PointerByReference text, NativeLongByReference textLength);
        String unbake_error(Pointer job);
        String unbake_warning_message(Pointer job, NativeLong index);
        void unbake_free(Pointer job);
    }

    static final Unbake C = Native.load("unbake", Unbake.class, Map.of(Library.OPTION_STRING_ENCODING, "UTF-8"));

    static String decode(byte[] page, String contentType, Consumer<String> warn) throws IOException {
        Pointer job = C.unbake_new(Unbake.DECODE);
        try {
            // If this fails, so does the feed.
            C.unbake_set(job, "content_type", contentType);
            PointerByReference text = new PointerByReference();
            NativeLongByReference length = new NativeLongByReference();
            if (C.unbake_feed(job, page, new NativeLong(page.length), true, text, length) != Unbake.OK) {
                throw new IOException(C.unbake_error(job));
            }
            String message;
            for (int i = 0; (message = C.unbake_warning_message(job, new NativeLong(i))) != null; i++) {
                warn.accept(message);
            }
            return new String(text.getValue().getByteArray(0, Math.toIntExact(length.getValue().longValue())), UTF_8);
        } finally {
            C.unbake_free(job);
        }
    }

    public static void main(String[] args) {
        try {
            String contentType = args.length > 0 ? args[0] : "text/html";
            String html = decode(System.in.readAllBytes(), contentType, it -> System.err.println("warning: " + it));
            System.out.writeBytes((Jsoup.parse(html).title() + "\n").getBytes(UTF_8));
        } catch (IOException error) {
            System.err.println("error: " + error.getMessage());
            System.exit(1);
        }
    }
}
