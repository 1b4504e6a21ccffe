import static support.Show.*;

import module java.base;

public class NewCryptography {
    public static void main(String[] args) throws Exception {
        var steps = HKDFParameterSpec.ofExtract().addIKM("secret".getBytes()).addSalt(new byte[8]).thenExpand(null, 20);
        show("derived", HexFormat.of().formatHex(KDF.getInstance("HKDF-SHA256").deriveData(steps)));
        show("shake", HexFormat.of().formatHex(MessageDigest.getInstance("SHAKE128-256").digest(new byte[3])));

        KeyPair pair = KeyPairGenerator.getInstance("ML-KEM-512").generateKeyPair();
        KEM kem = KEM.getInstance("ML-KEM");
        KEM.Encapsulated sent = kem.newEncapsulator(pair.getPublic()).encapsulate();
        SecretKey received = kem.newDecapsulator(pair.getPrivate()).decapsulate(sent.encapsulation());
        show("encapsulated", sent.encapsulation().length + " " + received.equals(sent.key()));
    }
}
