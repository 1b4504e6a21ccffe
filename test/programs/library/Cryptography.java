import static support.Show.*;

import java.security.*;
import java.util.*;
import javax.crypto.*;
import javax.crypto.spec.*;

public class Cryptography {
    public static void main(String[] args) throws Exception {
        byte[] message = "a message under glass".getBytes();
        for (String name : List.of("MD5", "SHA-1", "SHA-256", "SHA-512")) show(name, HexFormat.of().formatHex(MessageDigest.getInstance(name).digest(message)));
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(new byte[32], "HmacSHA256"));
        show("HMAC", HexFormat.of().formatHex(mac.doFinal(message)));
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), new GCMParameterSpec(128, new byte[12]));
        show("AES", HexFormat.of().formatHex(cipher.doFinal(message)));

        SecureRandom random = new SecureRandom();
        show("random", random.getAlgorithm() + " " + (random.nextLong() != random.nextLong()) + " " + random.generateSeed(8).length);
        show("self-seeding", SecureRandom.getInstance("SHA1PRNG").nextLong() != SecureRandom.getInstance("SHA1PRNG").nextLong());
        show("UUID", UUID.randomUUID().version() + " " + UUID.randomUUID().equals(UUID.randomUUID()) + " " + UUID.nameUUIDFromBytes(message));
    }
}
