import java.io.*;
import java.net.*;
import java.util.*;
import javax.servlet.http.*;
import org.eclipse.jetty.server.*;
import org.eclipse.jetty.servlet.*;
import org.eclipse.jetty.util.ajax.JSON;

/** A shop on loopback, and two clients that send it a fixed number of requests. */
public class JettyLoad {
  static final int CLIENTS = 2, SESSIONS_KEPT = 2500, REQUESTS_PER_SESSION = 4, EXPORT_EVERY = 400;

  /** Each request adds to the session's cart and returns it. A few also return an export of about 1 MB. */
  public static class Shop extends HttpServlet {
    final Deque<HttpSession> open = new ArrayDeque<>();

    @Override
    @SuppressWarnings("unchecked")
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
      HttpSession session = request.getSession();
      if (session.isNew()) {
        session.setAttribute("cart", new ArrayList<>());
        synchronized (open) {
          open.add(session);
          if (open.size() > SESSIONS_KEPT) open.remove().invalidate();
        }
      }
      List<Object> cart = (List<Object>) session.getAttribute("cart");
      int number = Integer.parseInt(request.getParameter("n"));
      for (int i = 0; i < 8; i++) {
        Map<String, Object> item = new HashMap<>();
        item.put("sku", "sku-" + (number * 31 + i) % 9000);
        item.put("title", "Item " + number + "/" + i + " of the spring catalogue");
        item.put("price", number % 977 + i);
        cart.add(item);
      }
      Object reply = number % EXPORT_EVERY == 0 ? Collections.nCopies(12_000 / cart.size(), cart) : cart;
      byte[] body = JSON.toString(reply).getBytes("UTF-8");
      response.setContentLength(body.length);
      response.getOutputStream().write(body);
    }
  }

  static void send(int port, int requests) {
    byte[] buffer = new byte[16384];
    String cookie = null;
    try {
      for (int number = 0; number < requests; number++) {
        URLConnection call = new URL("http://127.0.0.1:" + port + "/?n=" + number).openConnection(Proxy.NO_PROXY);
        boolean fresh = number % REQUESTS_PER_SESSION == 0;
        if (!fresh) call.setRequestProperty("Cookie", cookie);
        try (InputStream body = call.getInputStream()) {
          while (body.read(buffer) > 0) {}
        }
        if (fresh) cookie = call.getHeaderField("Set-Cookie").split(";")[0];
      }
    } catch (Throwable error) {
      error.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  public static void main(String[] args) throws Exception {
    System.setProperty("org.eclipse.jetty.LEVEL", "WARN");
    Server server = new Server(new InetSocketAddress("127.0.0.1", 0));
    ServletContextHandler context = new ServletContextHandler(ServletContextHandler.SESSIONS);
    context.addServlet(new ServletHolder(new Shop()), "/");
    server.setHandler(context);
    server.start();
    int port = ((ServerConnector) server.getConnectors()[0]).getLocalPort();
    List<Thread> clients = new ArrayList<>();
    for (int i = 0; i < CLIENTS; i++) clients.add(new Thread(() -> send(port, Integer.parseInt(args[0]) / CLIENTS)));
    clients.forEach(Thread::start);
    for (Thread client : clients) client.join();
    server.stop();
  }
}
