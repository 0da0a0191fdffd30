package dev.linden.rinda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Template;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {

  private static final String CERTIFICATES =
      """
      require "openssl"
      def issue(name, issuer = nil, issuer_key = nil)
        key = OpenSSL::PKey::EC.generate("prime256v1")
        certificate = OpenSSL::X509::Certificate.new
        certificate.version, certificate.serial, certificate.public_key = 2, rand(2**32), key
        certificate.subject = OpenSSL::X509::Name.parse("/CN=#{name}")
        certificate.issuer = (issuer || certificate).subject
        certificate.not_before, certificate.not_after = Time.now - 3600, Time.now + 3600
        certificate.add_extension(OpenSSL::X509::ExtensionFactory.new.create_extension("basicConstraints", "CA:#{issuer ? "FALSE" : "TRUE"}", true))
        File.write("#{name}.pem", certificate.sign(issuer_key || key, "SHA256").to_pem)
        File.write("#{name}.key", key.private_to_pem)
        [certificate, key]
      end
      authority = issue("authority")
      %w[server client].each { issue(_1, *authority) }
      issue("stranger")""";

  private static final String CLIENT =
      """
      require "drb/ssl"
      def become(name)
        DRb.stop_service
        DRb.start_service("drbssl://127.0.0.1:0", nil,
          SSLCertificate: OpenSSL::X509::Certificate.new(File.read("#{name}.pem")),
          SSLPrivateKey: OpenSSL::PKey.read(File.read("#{name}.key")),
          SSLCACertificateFile: "authority.pem",
          SSLVerifyMode: OpenSSL::SSL::VERIFY_PEER | OpenSSL::SSL::VERIFY_FAIL_IF_NO_PEER_CERT)
      end
      def try
        yield
      rescue DRb::DRbConnError
        puts "refused"
      end
      try { DRbObject.new_with_uri(space.__drburi.sub("drbssl", "druby")).write([:plain]) }
      try { space.write([:anonymous]) }
      become("stranger")
      try { space.write([:stranger]) }
      become("client")
      p space.write([:job, 1]).alive?, Rinda::TupleSpaceProxy.new(space).take([:job, nil])
      space.write([:job, 2])
      p space.take([:job, nil])""";

  @Test
  void onlyClientsWithACertificateGetInAndAreCalledBack(@TempDir Path folder) throws Exception {
    String there = "Dir.chdir('" + folder + "')\n";
    Ruby.run("druby://:1", there + CERTIFICATES);
    try (Space space = Linden.open("mem:")) {
      RindaServer.Builder builder =
          RindaServer.of(space)
              .tls(
                  folder.resolve("server.pem"),
                  folder.resolve("server.key"),
                  folder.resolve("authority.pem"));
      try (RindaServer server = builder.start()) {
        assertThat(Ruby.run(server.uri(), there + CLIENT))
            .containsExactly("refused", "refused", "refused", "true", "[:job, 1]", "[:job, 2]");
        await().during(Duration.ofMillis(500)).until(() -> space.count(Template.any()) == 0);
      }
      assertThatThrownBy(builder.listen("0.0.0.0", 0).ring(0)::start)
          .hasMessageContaining("Ring needs an allow-list");
    }
  }
}
