package site;

import java.lang.reflect.Proxy;
import javax.servlet.http.*;

/** Calls a servlet as a container does. */
public class Site {
    static class Pages extends HttpServlet {
        @Override protected void doGet(HttpServletRequest request, HttpServletResponse response) {
            render();
            if (request.getParameter("fail") != null) throw new IllegalStateException();
        }

        @Override protected void doPost(HttpServletRequest request, HttpServletResponse response) {
            store();
            doGet(request, response);
        }
    }

    static class Request extends HttpServletRequestWrapper {
        final String[] parts;

        Request(String line) {
            super(stub(HttpServletRequest.class));
            parts = line.split(" ");
        }

        @Override public String getMethod() { return parts[0]; }
        @Override public String getServletPath() { return parts[1]; }
        @Override public String getParameter(String name) { return parts.length > 2 ? "" : null; }
    }

    static <T> T stub(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, args) -> null));
    }

    static int render() { return Math.abs(-1); }
    static int store() { return Math.abs(-2); }

    public static void main(String[] args) throws Exception {
        // The last has no path to give: asking for it throws.
        for (String line : new String[] {"GET /cart", "GET /a;b fail", "POST /cart", "GET /cart", "GET"}) {
            try {
                new Pages().service(new Request(line), stub(HttpServletResponse.class));
            } catch (IllegalStateException expected) {
                render();
            }
        }
    }
}
