package io.kicker.ioc.internal.hosting.http;

import io.kicker.ioc.http.HttpOptions.Certificate;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** @param hostNames those that the certificate is for */
record Tls(SslContext context, List<String> hostNames) {
    private static final Integer DNS_NAME = 2;

    static Tls load(Certificate files) throws IOException {
        byte[] chain = Files.readAllBytes(files.chain());
        byte[] key = Files.readAllBytes(files.key());
        List<String> hostNames;
        try {
            hostNames = hostNamesIn(chain);
        } catch (CertificateException e) {
            throw new IOException(files.chain() + " is not a certificate in PEM form", e);
        }
        try {
            var context = SslContextBuilder.forServer(new ByteArrayInputStream(chain), new ByteArrayInputStream(key));
            return new Tls(context.protocols("TLSv1.3", "TLSv1.2").build(), hostNames);
        } catch (IllegalArgumentException e) {
            throw new IOException(
                    files.key() + " is not an unencrypted PKCS #8 key in PEM form;"
                            + " 'openssl pkcs8 -topk8 -nocrypt' converts other keys",
                    e);
        }
    }

    private static List<String> hostNamesIn(byte[] chain) throws CertificateException {
        var first = (X509Certificate)
                CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(chain));
        Collection<List<?>> names = Objects.requireNonNullElse(first.getSubjectAlternativeNames(), List.of());
        return names.stream()
                .filter(name -> DNS_NAME.equals(name.get(0)))
                .map(name -> name.get(1).toString().toLowerCase(Locale.ROOT))
                .toList();
    }
}
