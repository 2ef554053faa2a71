import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** The JDK's client with its defaults, which offer an upgrade to h2c, must lose no answer. */
public final class DefaultClient {
  private DefaultClient() {}

  /** Takes the server's base URL, and a number of deposits. A lost answer is an exception. */
  public static void main(String[] arguments) throws Exception {
    int deposits = Integer.parseInt(arguments[1]);
    HttpClient client = HttpClient.newHttpClient();
    for (int number = 0; number < deposits; number++) {
      HttpRequest deposit =
          HttpRequest.newBuilder(URI.create(arguments[0] + "/v1/balance/deposits"))
              .timeout(Duration.ofMinutes(1))
              .header("Authorization", "Bearer jdk")
              .header("Idempotency-Key", "deposit-" + number)
              .POST(HttpRequest.BodyPublishers.ofString("{\"amount\": 1}"))
              .build();
      HttpResponse<String> answer = client.send(deposit, HttpResponse.BodyHandlers.ofString());
      if (answer.statusCode() != 201) {
        throw new AssertionError(answer.statusCode() + " " + answer.body());
      }
    }
    System.out.println(deposits + " deposits, each answered");
  }
}
